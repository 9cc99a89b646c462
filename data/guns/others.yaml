format: 1
edition: 4

guns:
  pl-wz35:
    name: wz. 35 anti-tank rifle
    aliases: [Ur]
    nation: poland
    kind: infantry weapon
    year: 1939
    calibre_mm: 7.92
    origin: reference
    source: Darkest Hour
    ammo:
      ap: {penetration_mm: {100: 33, 250: 20}, max_range_m: 300 (house)}
  pl-20:
    name: 20 mm wz. 38 FK
    nation: poland
    kind: tank gun
    year: 1939
    calibre_mm: 20
    origin: estimate
    ammo:
      ap: {penetration_mm: {100: 40, 500: 27, 1000: 16}, max_range_m: 1000 (house)}
      he: {penetration_mm: {500: 7}, max_range_m: 1000 (house)}
  pl-37:
    name: 37 mm Bofors wz. 36 / wz. 37
    aliases: [37 mm Bofors, 37 mm wz. 36, 37 mm wz. 37]
    nation: poland
    kind: anti-tank gun
    year: 1936
    calibre_mm: 37
    origin: estimate
    ammo:
      aphe: {penetration_mm: {100: 55, 500: 44, 1000: 33, 1500: 25}, max_range_m: 1200 (house)}
      he: {penetration_mm: {500: 12}, max_range_m: 1200 (house)}
  pl-75:
    name: 75 mm wz. 02/26
    nation: poland
    kind: field gun
    year: 1926
    calibre_mm: 75
    origin: estimate
    ammo:
      aphe: {penetration_mm: {100: 72, 500: 64, 1000: 55, 1500: 48}, max_range_m: 1500 (house)}
      he: {penetration_mm: {500: 25}, max_range_m: 1500 (house)}
  be-47:
    name: 47 mm FRC Mle 1931
    nation: belgium
    kind: anti-tank gun
    year: 1935
    calibre_mm: 47
    origin: estimate
    ammo:
      ap: {penetration_mm: {100: 66, 500: 53, 1000: 41, 1500: 32}, max_range_m: 1200 (house)}
      he: {penetration_mm: {500: 16}, max_range_m: 1200 (house)}
  fi-20-lahti:
    name: Lahti L-39
    aliases: [Norsupyssy]
    nation: finland
    kind: infantry weapon
    year: 1940
    calibre_mm: 20
    origin: estimate
    ammo:
      ap: {penetration_mm: {100: 35, 500: 22}, max_range_m: 500 (house)}
  fi-114-how:
    name: 114 mm Psv.H/18
    nation: finland
    kind: tank gun
    year: 1943
    calibre_mm: 114
    origin: reference
    source: War Thunder wiki
    ammo:
      he: {penetration_mm: {500: 38}, max_range_m: 1500 (house), origin: estimate}
      heat: {penetration_mm: {500: 115}, max_range_m: 800 (house), year: 1944}
  hu-20:
    name: 20 mm Solothurn 36M
    aliases: [Solothurn S-18]
    nation: hungary
    kind: infantry weapon
    year: 1936
    calibre_mm: 20
    origin: estimate
    ammo:
      ap: {penetration_mm: {100: 32, 500: 20}, max_range_m: 500 (house)}
      he: {penetration_mm: {500: 7}, max_range_m: 500 (house)}
  hu-40:
    name: 40 mm 41M L/51
    aliases: [40 mm 37/42M]
    nation: hungary
    kind: tank gun
    year: 1942
    calibre_mm: 40
    origin: estimate
    ammo:
      aphe: {penetration_mm: {100: 66, 500: 53, 1000: 40, 1500: 30}, max_range_m: 1500 (house)}
      he: {penetration_mm: {500: 13}, max_range_m: 1500 (house)}
  hu-75:
    name: 75 mm 41M L/25
    nation: hungary
    kind: tank gun
    year: 1943
    calibre_mm: 75
    origin: estimate
    ammo:
      aphe: {penetration_mm: {100: 62, 500: 56, 1000: 49, 1500: 43}, max_range_m: 1500 (house)}
      heat: {penetration_mm: {500: 75}, max_range_m: 1000 (house), year: 1943}
      he: {penetration_mm: {500: 25}, max_range_m: 1500 (house)}
  hu-105-how:
    name: 105 mm 40/43M
    nation: hungary
    kind: tank gun
    year: 1943
    calibre_mm: 105
    origin: reference
    source: War Thunder wiki
    ammo:
      heat: {penetration_mm: {500: 120}, max_range_m: 1000 (house), year: 1943}
      he: {penetration_mm: {500: 35}, max_range_m: 1500 (house), origin: estimate}
  ro-75:
    name: 75 mm Reșița Model 1943
    nation: romania
    kind: anti-tank gun
    year: 1944
    calibre_mm: 75
    origin: estimate
    ammo:
      ap: {penetration_mm: {100: 140, 500: 127, 1000: 112, 1500: 99, 2000: 87}, max_range_m: 2500 (house)}
      he: {penetration_mm: {500: 25}, max_range_m: 2500 (house)}
