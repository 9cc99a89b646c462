format: 1
edition: 4

guns:
  fr-25:
    name: 25 mm Hotchkiss SA 34
    aliases: [Hotchkiss 25, 25 mm, 25 mm SA-L 34, 25 mm SA 35]
    nation: france
    kind: anti-tank gun
    year: 1934
    calibre_mm: 25
    origin: reference
    source: War Thunder
    ammo:
      ap: {penetration_mm: {100: 47, 500: 40, 1000: 30}, max_range_m: 1000 (house)}
  fr-37-l21:
    name: 37 mm SA 18 L/21
    aliases: [SA 18, Puteaux 37]
    nation: france
    kind: tank gun
    year: 1918
    calibre_mm: 37
    origin: estimate
    source: The Courier
    note: War Thunder gives 19 mm at 500 m, or 24 mm with the shot of 1937.
    ammo:
      aphe: {penetration_mm: {100: 29, 500: 23 (printed), 1000: 17}, max_range_m: 800 (house)}
      he: {penetration_mm: {500: 12}, max_range_m: 800 (house)}
  fr-37-l33:
    name: 37 mm SA 38 L/33
    aliases: [SA 38]
    nation: france
    kind: tank gun
    year: 1939
    calibre_mm: 37
    origin: reference
    source: The Courier; War Thunder
    ammo:
      aphe: {penetration_mm: {100: 44, 500: 36 (printed), 1000: 28}, max_range_m: 1000 (house)}
      he: {penetration_mm: {500: 12}, max_range_m: 1000 (house), origin: estimate}
  fr-47-l34:
    name: 47 mm SA 35 L/34
    aliases: [47 mm SA 35]
    nation: france
    kind: tank gun
    year: 1935
    calibre_mm: 47
    origin: estimate
    source: The Courier
    note: War Thunder gives 57 mm at 500 m.
    ammo:
      aphe: {penetration_mm: {100: 55, 500: 45 (printed), 1000: 35, 1500: 27}, max_range_m: 1200 (house)}
      he: {penetration_mm: {500: 16}, max_range_m: 1200 (house)}
  fr-47-apx:
    name: 47 mm APX SA 37
    aliases: [47 APX, 47 mm APX, SA 37]
    nation: france
    kind: anti-tank gun
    year: 1939
    calibre_mm: 47
    origin: estimate
    ammo:
      ap: {penetration_mm: {100: 90, 500: 77, 1000: 63, 1500: 52}, max_range_m: 1500 (house)}
  fr-75-he:
    name: 75 mm ABS SA 35 hull gun
    aliases: [75 mm ABS]
    nation: france
    kind: tank gun
    year: 1935
    calibre_mm: 75
    fixed: true
    origin: estimate
    ammo:
      he: {penetration_mm: {500: 25}, max_range_m: 1000 (house)}
  fr-75-field:
    name: 75 mm Mle 1897
    aliases: [French 75, Soixante-Quinze]
    nation: france
    kind: field gun
    year: 1898
    calibre_mm: 75
    origin: estimate
    ammo:
      aphe: {penetration_mm: {100: 72, 500: 64, 1000: 55, 1500: 48}, max_range_m: 1500 (house)}
      he: {penetration_mm: {500: 25}, max_range_m: 1500 (house)}
