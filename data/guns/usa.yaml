format: 1
edition: 4

guns:
  us-37:
    name: 37 mm M3 / M6
    aliases: [US 37 mm, 37 mm M3, 37 mm M6, 37 mm M5]
    nation: usa
    kind: anti-tank gun
    year: 1940
    calibre_mm: 37
    origin: reference
    source: War Thunder
    ammo:
      ap: {penetration_mm: {100: 66, 500: 58, 1000: 50, 1500: 43}, max_range_m: 1200 (house)}
      he: {penetration_mm: {500: 12}, max_range_m: 1200 (house), origin: estimate}
  us-57:
    name: 57 mm M1
    aliases: [US 57 mm]
    nation: usa
    kind: anti-tank gun
    year: 1943
    calibre_mm: 57
    origin: reference
    source: Darkest Hour; War Thunder
    ammo:
      aphe: {penetration_mm: {100: 115, 500: 103, 1000: 90, 1500: 78, 2000: 68}, max_range_m: 2000 (house)}
      ap: {penetration_mm: {100: 128, 500: 106, 1000: 84, 1500: 66, 2000: 58}, max_range_m: 2000 (house)}
      he: {penetration_mm: {500: 19}, max_range_m: 2000 (house), year: 1944, origin: estimate}
  us-75-pack:
    name: 75 mm M1 pack howitzer
    nation: usa
    kind: field gun
    year: 1927
    calibre_mm: 75
    origin: reference
    source: War Thunder
    note: The HEAT round is that of the M8 Scott's howitzer.
    ammo:
      he: {penetration_mm: {500: 25}, max_range_m: 1000 (house), origin: estimate}
      heat: {penetration_mm: {500: 89}, max_range_m: 800 (house), year: 1942}
  us-75-how:
    name: 75 mm M2 / M3 howitzer
    nation: usa
    kind: tank gun
    year: 1942
    calibre_mm: 75
    origin: reference
    source: War Thunder
    ammo:
      heat: {penetration_mm: {500: 89}, max_range_m: 800 (house), year: 1942}
      he: {penetration_mm: {500: 25}, max_range_m: 1000 (house), origin: estimate}
  us-75-m1897:
    name: 75 mm M1897A4
    nation: usa
    kind: anti-tank gun
    year: 1941
    calibre_mm: 75
    origin: reference
    source: War Thunder
    ammo:
      aphe: {penetration_mm: {100: 86, 500: 79, 1000: 71, 1500: 63, 2000: 57}, max_range_m: 2000 (house)}
      ap: {penetration_mm: {100: 107, 500: 90, 1000: 74, 1500: 60, 2000: 50}, max_range_m: 2000 (house)}
      he: {penetration_mm: {500: 25}, max_range_m: 2000 (house), origin: estimate}
  us-75-l31:
    name: 75 mm M2 L/31
    aliases: [75 mm M2]
    nation: usa
    kind: tank gun
    year: 1941
    calibre_mm: 75
    origin: reference
    source: War Thunder
    ammo:
      aphe: {penetration_mm: {100: 78, 500: 72, 1000: 65, 1500: 58, 2000: 52}, max_range_m: 2000 (house)}
      ap: {penetration_mm: {100: 95, 500: 81, 1000: 66, 1500: 54, 2000: 45}, max_range_m: 2000 (house)}
      he: {penetration_mm: {500: 25}, max_range_m: 2000 (house), origin: estimate}
  us-75:
    name: 75 mm M3 / M6 L/40
    aliases: [US 75 mm, 75 mm M3, 75 mm M6]
    nation: usa
    kind: tank gun
    year: 1942
    calibre_mm: 75
    origin: reference
    source: War Thunder; Darkest Hour
    ammo:
      aphe: {penetration_mm: {100: 88, 500: 81, 1000: 73, 1500: 65, 2000: 59}, max_range_m: 2000 (house)}
      ap: {penetration_mm: {100: 109, 500: 92, 1000: 76, 1500: 62, 2000: 51}, max_range_m: 2000 (house)}
      he: {penetration_mm: {500: 25}, max_range_m: 2000 (house), origin: estimate}
  us-76:
    name: 76 mm M1
    aliases: [US 76 mm, 76 mm M1A1C]
    nation: usa
    kind: tank gun
    year: 1944
    calibre_mm: 76.2
    origin: reference
    source: War Thunder; Darkest Hour
    ammo:
      aphe: {penetration_mm: {100: 125, 500: 116, 1000: 106, 1500: 97, 2000: 89}, max_range_m: 2500 (house)}
      apcr: {penetration_mm: {100: 240, 500: 213, 1000: 179, 1500: 149}, max_range_m: 1500 (house), year: 1944}
      he: {penetration_mm: {500: 25}, max_range_m: 2500 (house), origin: estimate}
  us-3in:
    name: 3-inch M5 / M7
    aliases: [3-inch, 3-inch M5, 3-inch M7]
    based_on: us-76
    kind: anti-tank gun
    year: 1942
    note: It fired the same projectiles as the 76 mm M1.
  us-90:
    name: 90 mm M3
    aliases: [US 90 mm]
    nation: usa
    kind: tank gun
    year: 1944
    calibre_mm: 90
    origin: reference
    source: War Thunder; Darkest Hour
    ammo:
      aphe: {penetration_mm: {100: 164, 500: 150, 1000: 137, 1500: 125, 2000: 114}, max_range_m: 3000 (house)}
      ap: {penetration_mm: {100: 188, 500: 163, 1000: 137, 1500: 115, 2000: 96}, max_range_m: 3000 (house), year: 1945}
      apcr: {penetration_mm: {100: 306, 500: 278, 1000: 246, 1500: 218}, max_range_m: 1500 (house), year: 1945}
      he: {penetration_mm: {500: 30}, max_range_m: 3000 (house), origin: estimate}
  us-105-how:
    name: 105 mm M2 / M4 howitzer
    aliases: [US 105 mm, 105 mm M4 howitzer]
    nation: usa
    kind: field gun
    year: 1941
    calibre_mm: 105
    origin: reference
    source: Darkest Hour
    ammo:
      heat: {penetration_mm: {500: 128}, max_range_m: 1000 (house), year: 1942}
      he: {penetration_mm: {500: 35}, max_range_m: 1500 (house), origin: estimate}
  bazooka:
    name: M1 Bazooka
    aliases: [M1A1 Bazooka, 2.36-inch Bazooka]
    nation: usa
    kind: infantry weapon
    year: 1942
    calibre_mm: 60
    origin: reference
    source: Darkest Hour
    ammo:
      heat: {penetration_mm: {100: 98}, max_range_m: 100 (house), year: 1942}
  bazooka-m9:
    name: M9 Bazooka
    aliases: [M9A1 Bazooka]
    nation: usa
    kind: infantry weapon
    year: 1944
    calibre_mm: 60
    origin: reference
    source: Darkest Hour
    ammo:
      heat: {penetration_mm: {120: 117}, max_range_m: 120 (house), year: 1944}
