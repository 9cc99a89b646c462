format: 1
edition: 4

guns:
  jp-20-rifle:
    name: Type 97 20 mm anti-tank rifle
    nation: japan
    kind: infantry weapon
    year: 1938
    calibre_mm: 20
    origin: estimate
    ammo:
      ap: {penetration_mm: {100: 30, 500: 18}, max_range_m: 500 (house)}
  jp-20-aa:
    name: Type 98 20 mm
    nation: japan
    kind: anti-aircraft gun
    year: 1938
    calibre_mm: 20
    origin: reference
    source: War Thunder
    ammo:
      ap: {penetration_mm: {100: 45, 500: 33, 1000: 23}, max_range_m: 1000 (house)}
      he: {penetration_mm: {500: 7}, max_range_m: 1000 (house), origin: estimate}
  jp-37:
    name: Type 94 / Type 98 37 mm
    aliases: [Type 94 37 mm, Type 98 37 mm]
    nation: japan
    kind: tank gun
    year: 1936
    calibre_mm: 37
    origin: reference
    source: War Thunder
    ammo:
      aphe: {penetration_mm: {100: 39, 500: 29, 1000: 17}, max_range_m: 1000 (house)}
      he: {penetration_mm: {500: 12}, max_range_m: 1000 (house), origin: estimate}
  jp-37-type1:
    name: Type 1 37 mm
    nation: japan
    kind: anti-tank gun
    year: 1941
    calibre_mm: 37
    origin: reference
    source: War Thunder
    ammo:
      aphe: {penetration_mm: {100: 58, 500: 46, 1000: 34, 1500: 26}, max_range_m: 1200 (house)}
      he: {penetration_mm: {500: 12}, max_range_m: 1200 (house), origin: estimate}
  jp-47:
    name: Type 1 47 mm
    aliases: [Type 1 47]
    nation: japan
    kind: anti-tank gun
    year: 1942
    calibre_mm: 47
    origin: reference
    source: War Thunder
    ammo:
      aphe: {penetration_mm: {100: 83, 500: 69, 1000: 50, 1500: 40}, max_range_m: 1500 (house)}
      he: {penetration_mm: {500: 16}, max_range_m: 1500 (house), origin: estimate}
  jp-57:
    name: Type 97 57 mm
    aliases: [Type 90 57 mm]
    nation: japan
    kind: tank gun
    year: 1931
    calibre_mm: 57
    origin: reference
    source: War Thunder
    ammo:
      aphe: {penetration_mm: {100: 30, 500: 23, 1000: 15}, max_range_m: 1000 (house)}
      heat: {penetration_mm: {500: 55}, max_range_m: 600 (house), year: 1943}
      he: {penetration_mm: {500: 19}, max_range_m: 1000 (house), origin: estimate}
  jp-70:
    name: Type 92 70 mm battalion gun
    nation: japan
    kind: field gun
    year: 1932
    calibre_mm: 70
    origin: estimate
    ammo:
      he: {penetration_mm: {500: 23}, max_range_m: 1000 (house)}
      heat: {penetration_mm: {500: 70}, max_range_m: 500 (house), year: 1943}
  jp-75-regimental:
    name: Type 41 75 mm mountain gun
    nation: japan
    kind: field gun
    year: 1908
    calibre_mm: 75
    origin: reference
    source: War Thunder
    note: The figures are those of the tank version, the Type 99.
    ammo:
      aphe: {penetration_mm: {100: 40, 500: 31, 1000: 20}, max_range_m: 1000 (house)}
      heat: {penetration_mm: {500: 76}, max_range_m: 800 (house), year: 1942}
      he: {penetration_mm: {500: 25}, max_range_m: 1000 (house), origin: estimate}
  jp-75:
    name: Type 90 / Type 3 75 mm
    aliases: [Type 90 75 mm, Type 3 75 mm]
    nation: japan
    kind: field gun
    year: 1932
    calibre_mm: 75
    origin: reference
    source: War Thunder
    ammo:
      aphe: {penetration_mm: {100: 93, 500: 83, 1000: 71, 1500: 61, 2000: 51}, max_range_m: 2000 (house)}
      he: {penetration_mm: {500: 25}, max_range_m: 2000 (house), origin: estimate}
  jp-150-how:
    name: Type 38 150 mm howitzer
    nation: japan
    kind: field gun
    year: 1905
    calibre_mm: 149
    origin: reference
    source: War Thunder
    ammo:
      aphe: {penetration_mm: {100: 61, 500: 52, 1000: 43}, max_range_m: 1000 (house)}
      he: {penetration_mm: {500: 55}, max_range_m: 1000 (house), origin: estimate}
