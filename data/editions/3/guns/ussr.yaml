format: 1
edition: 3

guns:
  su-20:
    name: 20 mm TNSh
    nation: ussr
    kind: tank gun
    year: 1941
    calibre_mm: 20
    origin: reference
    source: Darkest Hour
    ammo:
      ap: {penetration_mm: {100: 30, 500: 17, 1000: 10}, max_range_m: 1000 (house)}
      he: {penetration_mm: {500: 7}, max_range_m: 1000 (house), origin: estimate}
  su-37-aa:
    name: 37 mm 61-K
    aliases: [37 mm M1939]
    nation: ussr
    kind: anti-aircraft gun
    year: 1939
    calibre_mm: 37
    origin: estimate
    ammo:
      ap: {penetration_mm: {100: 60, 500: 47, 1000: 37, 1500: 30}, max_range_m: 1200 (house)}
      he: {penetration_mm: {500: 12}, max_range_m: 1200 (house)}
  su-45-l46:
    name: 45 mm 20-K / 53-K L/46
    aliases: [20-K, 53-K, 45 mm M1937, 19-K, 45 mm M1932]
    nation: ussr
    kind: anti-tank gun
    year: 1932
    calibre_mm: 45
    origin: reference
    source: War Thunder
    ammo:
      aphe: {penetration_mm: {100: 59, 500: 45, 1000: 35, 1500: 29}, max_range_m: 1500 (house)}
      apcr: {penetration_mm: {100: 94, 500: 64, 1000: 40}, max_range_m: 1000 (house), year: 1942}
      he: {penetration_mm: {500: 15}, max_range_m: 1500 (house), origin: estimate}
  su-45-l66:
    name: 45 mm M-42 L/66
    aliases: [45 mm M-42, 45 mm M1942]
    nation: ussr
    kind: anti-tank gun
    year: 1942
    calibre_mm: 45
    origin: reference
    source: Darkest Hour
    ammo:
      aphe: {penetration_mm: {100: 71, 500: 54, 1000: 40, 1500: 32}, max_range_m: 1500 (house)}
      apcr: {penetration_mm: {100: 108, 500: 74, 1000: 46}, max_range_m: 1000 (house), year: 1942}
      he: {penetration_mm: {500: 15}, max_range_m: 1500 (house), origin: estimate}
  su-57:
    name: 57 mm ZiS-2
    aliases: [ZiS-2, ZiS-4, 57 mm M1943, 57 mm M1941]
    nation: ussr
    kind: anti-tank gun
    year: 1941
    calibre_mm: 57
    origin: reference
    source: Darkest Hour
    ammo:
      aphe: {penetration_mm: {100: 121, 500: 109, 1000: 95, 1500: 81, 2000: 71}, max_range_m: 2000 (house)}
      apcr: {penetration_mm: {100: 190, 500: 147, 1000: 101}, max_range_m: 1000 (house), year: 1943}
      he: {penetration_mm: {500: 19}, max_range_m: 2000 (house), origin: estimate}
  su-76-regimental:
    name: 76 mm M1927 regimental gun
    nation: ussr
    kind: field gun
    year: 1928
    calibre_mm: 76.2
    origin: reference
    source: War Thunder; Darkest Hour
    note: The shell's figures are those of the tank version, the KT-28.
    ammo:
      aphe: {penetration_mm: {100: 34, 500: 32, 1000: 29}, max_range_m: 1000 (house)}
      heat: {penetration_mm: {500: 75}, max_range_m: 800 (house), year: 1943}
      he: {penetration_mm: {500: 25}, max_range_m: 1000 (house), origin: estimate}
  su-76-kt28:
    name: 76 mm KT-28
    nation: ussr
    kind: tank gun
    year: 1933
    calibre_mm: 76.2
    origin: reference
    source: War Thunder
    ammo:
      aphe: {penetration_mm: {100: 34, 500: 32, 1000: 29}, max_range_m: 1000 (house)}
      he: {penetration_mm: {500: 25}, max_range_m: 1000 (house), origin: estimate}
  su-76-l10:
    name: 76 mm L-10
    nation: ussr
    kind: tank gun
    year: 1938
    calibre_mm: 76.2
    origin: reference
    source: War Thunder
    ammo:
      aphe: {penetration_mm: {100: 63, 500: 58, 1000: 51, 1500: 45}, max_range_m: 1500 (house)}
      he: {penetration_mm: {500: 25}, max_range_m: 1500 (house), origin: estimate}
  su-76-l11:
    name: 76 mm L-11
    nation: ussr
    kind: tank gun
    year: 1939
    calibre_mm: 76.2
    origin: reference
    source: War Thunder
    ammo:
      aphe: {penetration_mm: {100: 71, 500: 65, 1000: 57, 1500: 51}, max_range_m: 1500 (house)}
      he: {penetration_mm: {500: 25}, max_range_m: 1500 (house), origin: estimate}
  su-76-f32:
    name: 76 mm F-32
    based_on: su-76-l11
    kind: tank gun
    year: 1941
  su-76-tank:
    name: 76 mm F-34 / ZiS-5
    aliases: [F-34, ZiS-5]
    nation: ussr
    kind: tank gun
    year: 1941
    calibre_mm: 76.2
    origin: reference
    source: Darkest Hour; War Thunder
    note: The shell is the BR-350B.
    ammo:
      aphe: {penetration_mm: {100: 84, 500: 76, 1000: 67, 1500: 60, 2000: 53}, max_range_m: 2000 (house)}
      apcr: {penetration_mm: {100: 130, 500: 92, 1000: 60}, max_range_m: 800 (house), year: 1943}
      heat: {penetration_mm: {500: 80}, max_range_m: 1000 (house), year: 1943}
      he: {penetration_mm: {500: 25}, max_range_m: 2000 (house), origin: estimate}
  su-76-field:
    name: 76 mm ZiS-3
    aliases: [ZiS-3, 76 mm M1942]
    based_on: su-76-tank
    kind: field gun
    year: 1942
  su-76-usv:
    name: 76 mm F-22 USV
    aliases: [76 mm M1939]
    based_on: su-76-tank
    kind: field gun
    year: 1939
    note: The figures are those of the ZiS-3, which took over its barrel.
  su-85-l52:
    name: 85 mm D-5 / ZiS-S-53
    aliases: [D-5T, ZiS-S-53, 85 mm, ZiS-53]
    nation: ussr
    kind: tank gun
    year: 1943
    calibre_mm: 85
    origin: reference
    source: War Thunder
    ammo:
      aphe: {penetration_mm: {100: 142, 500: 125, 1000: 107, 1500: 92, 2000: 78}, max_range_m: 2500 (house)}
      apcr: {penetration_mm: {100: 175, 500: 136, 1000: 100}, max_range_m: 800 (house), year: 1944}
      he: {penetration_mm: {500: 28}, max_range_m: 2500 (house), origin: estimate}
  su-85-aa:
    name: 85 mm 52-K
    aliases: [85 mm M1939]
    based_on: su-85-l52
    kind: anti-aircraft gun
    year: 1939
    note: The figures are those of the tank version, the D-5.
  su-100-l54:
    name: 100 mm D-10
    aliases: [D-10, BS-3, 100 mm, D-10S, 100 mm M1944]
    nation: ussr
    kind: tank gun
    year: 1944
    calibre_mm: 100
    origin: reference
    source: War Thunder
    ammo:
      aphe: {penetration_mm: {100: 208, 500: 188, 1000: 164, 1500: 144, 2000: 126}, max_range_m: 3000 (house)}
      he: {penetration_mm: {500: 33}, max_range_m: 3000 (house), origin: estimate}
  su-122-l43:
    name: 122 mm D-25T
    aliases: [D-25T, A-19, 122 mm M1931, 122 mm M1931/37]
    nation: ussr
    kind: tank gun
    year: 1943
    calibre_mm: 122
    origin: reference
    source: War Thunder
    ammo:
      aphe: {penetration_mm: {100: 196, 500: 179, 1000: 158, 1500: 141, 2000: 125}, max_range_m: 3000 (house)}
      he: {penetration_mm: {500: 45}, max_range_m: 3000 (house), origin: estimate}
  su-122-how:
    name: 122 mm M-30 howitzer
    aliases: [M-30, 122 mm M1938]
    nation: ussr
    kind: field gun
    year: 1939
    calibre_mm: 122
    origin: reference
    source: War Thunder
    ammo:
      heat: {penetration_mm: {500: 160}, max_range_m: 1000 (house), year: 1943}
      he: {penetration_mm: {500: 45}, max_range_m: 1500 (house), origin: estimate}
  su-152-how:
    name: 152 mm M-10T howitzer
    aliases: [M-10T]
    nation: ussr
    kind: tank gun
    year: 1940
    calibre_mm: 152
    origin: estimate
    note: War Thunder's 124 mm at 500 m seems too much for so slow a shell.
    ammo:
      aphe: {penetration_mm: {100: 88, 500: 82, 1000: 75, 1500: 68}, max_range_m: 1500 (house)}
      he: {penetration_mm: {500: 55}, max_range_m: 1500 (house)}
  su-152-l29:
    name: 152 mm ML-20S
    aliases: [ML-20, 152 mm M1937]
    nation: ussr
    kind: tank gun
    year: 1943
    calibre_mm: 152
    origin: reference
    source: Darkest Hour
    ammo:
      aphe: {penetration_mm: {100: 143, 500: 137, 1000: 130, 1500: 123, 2000: 117}, max_range_m: 2000 (house)}
      he: {penetration_mm: {500: 60}, max_range_m: 2000 (house), origin: estimate}
  ptrd:
    name: PTRD-41
    aliases: [PTRD]
    nation: ussr
    kind: infantry weapon
    year: 1941
    calibre_mm: 14.5
    origin: reference
    source: Darkest Hour
    ammo:
      ap: {penetration_mm: {100: 39, 500: 28}, max_range_m: 500 (house)}
  ptrs:
    name: PTRS-41
    aliases: [PTRS]
    based_on: ptrd
    kind: infantry weapon
    year: 1941
    note: The figures are those of the PTRD, which fired the same round.
  rpg-43:
    name: RPG-43 grenade
    nation: ussr
    kind: infantry weapon
    year: 1943
    calibre_mm: 95
    shots: 1
    origin: reference
    source: Darkest Hour
    ammo:
      heat: {penetration_mm: {20: 76}, max_range_m: 20 (house), year: 1943}
