format: 1
edition: 4

guns:
  it-20:
    name: 20 mm Breda 35
    aliases: [Breda 35, Breda 20, Breda 20/65, 20/65]
    nation: italy
    kind: anti-aircraft gun
    year: 1935
    calibre_mm: 20
    origin: reference
    source: Darkest Hour
    ammo:
      aphe: {penetration_mm: {100: 42, 500: 27, 1000: 15}, max_range_m: 1000 (house)}
      he: {penetration_mm: {500: 7}, max_range_m: 1000 (house), origin: estimate}
  it-37-l40:
    name: Cannone da 37/40
    aliases: [37/40]
    nation: italy
    kind: tank gun
    year: 1939
    calibre_mm: 37
    origin: estimate
    ammo:
      aphe: {penetration_mm: {100: 42, 500: 32, 1000: 23}, max_range_m: 1000 (house)}
      he: {penetration_mm: {500: 12}, max_range_m: 1000 (house)}
  it-47-l32:
    name: Cannone da 47/32
    aliases: [47/32, Elefantino, Böhler 47 mm, 47/32 M35]
    nation: italy
    kind: anti-tank gun
    year: 1935
    calibre_mm: 47
    origin: reference
    source: Darkest Hour
    ammo:
      aphe: {penetration_mm: {100: 63, 500: 50, 1000: 39, 1500: 29}, max_range_m: 1200 (house)}
      heat: {penetration_mm: {500: 55}, max_range_m: 600 (house), year: 1942}
      he: {penetration_mm: {500: 16}, max_range_m: 1200 (house), origin: estimate}
  it-47-l40:
    name: Cannone da 47/40
    aliases: [47/40]
    nation: italy
    kind: tank gun
    year: 1942
    calibre_mm: 47
    origin: reference
    source: War Thunder; Darkest Hour
    note: The HEAT round is that of the 47/32.
    ammo:
      aphe: {penetration_mm: {100: 64, 500: 61, 1000: 52, 1500: 44}, max_range_m: 1500 (house)}
      heat: {penetration_mm: {500: 55}, max_range_m: 600 (house), year: 1942}
      he: {penetration_mm: {500: 16}, max_range_m: 1500 (house), origin: estimate}
  it-65-l17:
    name: Cannone da 65/17
    aliases: [65/17]
    nation: italy
    kind: field gun
    year: 1913
    calibre_mm: 65
    origin: estimate
    ammo:
      aphe: {penetration_mm: {100: 42, 500: 37, 1000: 31}, max_range_m: 1000 (house)}
      heat: {penetration_mm: {500: 70}, max_range_m: 600 (house), year: 1942}
      he: {penetration_mm: {500: 22}, max_range_m: 1000 (house)}
  it-75-l18:
    name: Obice da 75/18
    aliases: [75/18]
    nation: italy
    kind: field gun
    year: 1941
    calibre_mm: 75
    origin: estimate
    source: War Thunder
    ammo:
      aphe: {penetration_mm: {100: 58, 500: 52, 1000: 46, 1500: 41}, max_range_m: 1200 (house)}
      heat: {penetration_mm: {500: 100}, max_range_m: 1000 (house), year: 1942, origin: reference}
      he: {penetration_mm: {500: 25}, max_range_m: 1200 (house)}
  it-75-l27:
    name: Cannone da 75/27
    aliases: [75/27]
    nation: italy
    kind: field gun
    year: 1906
    calibre_mm: 75
    origin: estimate
    ammo:
      aphe: {penetration_mm: {100: 63, 500: 56, 1000: 49, 1500: 43}, max_range_m: 1500 (house)}
      heat: {penetration_mm: {500: 100}, max_range_m: 1000 (house), year: 1942}
      he: {penetration_mm: {500: 25}, max_range_m: 1500 (house)}
  it-75-l34:
    name: Cannone da 75/34
    aliases: [75/34]
    nation: italy
    kind: tank gun
    year: 1943
    calibre_mm: 75
    origin: reference
    source: War Thunder
    ammo:
      aphe: {penetration_mm: {100: 72, 500: 66, 1000: 59, 1500: 53, 2000: 48}, max_range_m: 2000 (house)}
      heat: {penetration_mm: {500: 100}, max_range_m: 1000 (house), year: 1943}
      he: {penetration_mm: {500: 25}, max_range_m: 2000 (house), origin: estimate}
  it-90-l53:
    name: Cannone da 90/53
    aliases: [90/53]
    nation: italy
    kind: anti-aircraft gun
    year: 1939
    calibre_mm: 90
    origin: reference
    source: Darkest Hour
    ammo:
      aphe: {penetration_mm: {100: 130, 500: 121, 1000: 110, 1500: 102, 2000: 93}, max_range_m: 2500 (house)}
      he: {penetration_mm: {500: 30}, max_range_m: 2500 (house), origin: estimate}
  it-105-l25:
    name: Obice da 105/25
    aliases: [105/25]
    nation: italy
    kind: tank gun
    year: 1943
    calibre_mm: 105
    origin: reference
    source: War Thunder
    ammo:
      heat: {penetration_mm: {500: 120}, max_range_m: 1000 (house), year: 1943}
      he: {penetration_mm: {500: 35}, max_range_m: 1500 (house), origin: estimate}
