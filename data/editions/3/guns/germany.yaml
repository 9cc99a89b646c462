format: 1
edition: 3

guns:
  de-20-l55:
    name: 2 cm KwK 30 L/55
    aliases: [KwK 30, 2 cm KwK 38, Flak 38, Flak 30]
    nation: germany
    kind: tank gun
    year: 1936
    calibre_mm: 20
    origin: estimate
    source: The Courier; Darkest Hour
    note: The Courier's figure lies between the two games'.
    ammo:
      aphe: {penetration_mm: {100: 36, 500: 25 (printed), 1000: 16}, max_range_m: 1000 (house)}
      apcr: {penetration_mm: {100: 58, 400: 32 (estimate)}, max_range_m: 400 (house), year: 1940, origin: reference}
      he: {penetration_mm: {500: 7}, max_range_m: 1000 (house)}
  de-20-flakvierling:
    name: 2 cm Flakvierling 38
    aliases: [Quad Flak 38]
    based_on: de-20-l55
    kind: anti-aircraft gun
    year: 1940
    origin: estimate
    note: One barrel of the four. The Courier's 25 mm is for the tank's gun.
    ammo:
      aphe: {penetration_mm: {100: 36, 500: 25 (derived), 1000: 16}}
  de-28-spzb41:
    name: 2.8 cm sPzB 41
    aliases: [schwere Panzerbüchse 41]
    nation: germany
    kind: anti-tank gun
    year: 1941
    calibre_mm: 28
    origin: reference
    source: War Thunder
    ammo:
      apcr: {penetration_mm: {100: 94, 500: 66, 1000: 38}, max_range_m: 800 (house), year: 1941}
  de-37-l45:
    name: 3.7 cm KwK 36 L/45
    aliases: [3.7 cm KwK]
    nation: germany
    kind: tank gun
    year: 1937
    calibre_mm: 37
    origin: estimate
    source: The Courier; War Thunder
    note: War Thunder gives 52 mm at 500 m.
    ammo:
      aphe: {penetration_mm: {0: 54 (printed), 230: 43 (printed), 500: 39 (printed), 600: 36 (printed), 1000: 28, 1500: 22}, max_range_m: 1200 (house)}
      apcr: {penetration_mm: {100: 90, 500: 48, 1000: 22}, max_range_m: 800 (house), year: 1940, origin: reference}
      he: {penetration_mm: {500: 12}, max_range_m: 1200 (house)}
  de-37-pak:
    name: 3.7 cm Pak 36
    aliases: [Pak 36, Pak 35/36, Door Knocker]
    nation: germany
    kind: anti-tank gun
    year: 1936
    calibre_mm: 37
    origin: estimate
    source: The Courier; War Thunder; Darkest Hour
    note: The HEAT round is the muzzle-loaded Stielgranate 41.
    ammo:
      aphe: {penetration_mm: {100: 53, 500: 42 (printed), 1000: 31, 1500: 24}, max_range_m: 1200 (house)}
      apcr: {penetration_mm: {100: 90, 500: 48, 1000: 22}, max_range_m: 700 (house), year: 1940, origin: reference}
      heat: {penetration_mm: {300: 180}, max_range_m: 300 (house), year: 1942, origin: reference}
      he: {penetration_mm: {500: 12}, max_range_m: 1200 (house)}
  de-37-flak:
    name: 3.7 cm Flak 43
    aliases: [Flak 43]
    nation: germany
    kind: anti-aircraft gun
    year: 1944
    calibre_mm: 37
    origin: reference
    source: War Thunder
    ammo:
      aphe: {penetration_mm: {100: 64, 500: 52, 1000: 40, 1500: 30}, max_range_m: 1200 (house)}
      he: {penetration_mm: {500: 12}, max_range_m: 1200 (house), origin: estimate}
  de-37-flak36:
    name: 3.7 cm Flak 18/36
    aliases: [3.7 cm Flak 18, 3.7 cm Flak 36, 3.7 cm Flak 37]
    based_on: de-37-flak
    year: 1935
    note: The figures are those of the Flak 43, which fired the same rounds.
  cz-37:
    name: 3.7 cm Škoda vz. 34/38
    aliases: [Czech 37, Skoda 37, KwK 38(t), KwK 34(t)]
    nation: germany
    kind: tank gun
    year: 1936
    calibre_mm: 37
    origin: estimate
    source: The Courier; War Thunder
    note: One entry serves both guns; the vz. 38 was the stronger.
    ammo:
      ap: {penetration_mm: {100: 52, 500: 42 (printed), 1000: 33, 1500: 26}, max_range_m: 1200 (house)}
      apcr: {penetration_mm: {100: 83, 500: 45, 1000: 21}, max_range_m: 600 (house), year: 1941, origin: reference}
      he: {penetration_mm: {500: 12}, max_range_m: 1200 (house)}
  de-42-pak:
    name: 4.2 cm Pak 41
    nation: germany
    kind: anti-tank gun
    year: 1942
    calibre_mm: 42
    origin: estimate
    ammo:
      apcr: {penetration_mm: {100: 120, 500: 87, 1000: 60}, max_range_m: 1000 (house), year: 1942}
      he: {penetration_mm: {500: 14}, max_range_m: 1000 (house)}
  cz-47-l43:
    name: 4.7 cm Pak(t) L/43
    aliases: [Czech 47, Skoda 47, Pak 36(t)]
    nation: germany
    kind: anti-tank gun
    year: 1939
    calibre_mm: 47
    origin: estimate
    source: The Courier; War Thunder
    note: War Thunder gives 69 mm at 500 m.
    ammo:
      aphe: {penetration_mm: {100: 62, 500: 52 (printed), 1000: 43, 1500: 35}, max_range_m: 1500 (house)}
      apcr: {penetration_mm: {100: 102, 500: 73, 1000: 49}, max_range_m: 1000 (house), year: 1941, origin: reference}
      he: {penetration_mm: {500: 16}, max_range_m: 1500 (house)}
  de-50-l42:
    name: 5 cm KwK 38 L/42
    aliases: [5 cm KwK 38, Short 50]
    nation: germany
    kind: tank gun
    year: 1940
    calibre_mm: 50
    origin: reference
    source: War Thunder; Darkest Hour
    ammo:
      aphe: {penetration_mm: {100: 73, 500: 59, 1000: 45, 1500: 34}, max_range_m: 1500 (house)}
      apcr: {penetration_mm: {100: 130, 500: 94, 1000: 63}, max_range_m: 1000 (house), year: 1941}
      he: {penetration_mm: {500: 17}, max_range_m: 1500 (house), origin: estimate}
  de-50-l60:
    name: 5 cm KwK 39 L/60
    aliases: [KwK 39, Long 50, KwK 39/1]
    nation: germany
    kind: tank gun
    year: 1941
    calibre_mm: 50
    origin: reference
    source: War Thunder; Darkest Hour
    ammo:
      aphe: {penetration_mm: {100: 96, 500: 79, 1000: 62, 1500: 49}, max_range_m: 1500 (house)}
      apcr: {penetration_mm: {100: 149, 500: 108, 1000: 72}, max_range_m: 1000 (house), year: 1941}
      he: {penetration_mm: {500: 17}, max_range_m: 1500 (house), origin: estimate}
  de-50-pak:
    name: 5 cm Pak 38
    aliases: [Pak 38]
    based_on: de-50-l60
    kind: anti-tank gun
    year: 1940
  de-75-ig:
    name: 7.5 cm leIG 18
    nation: germany
    kind: field gun
    year: 1932
    calibre_mm: 75
    origin: reference
    source: Darkest Hour
    ammo:
      he: {penetration_mm: {500: 25}, max_range_m: 1000 (house), origin: estimate}
      heat: {penetration_mm: {500: 100}, max_range_m: 800 (house), year: 1941}
  de-75-l24:
    name: 7.5 cm KwK 37 L/24
    aliases: [KwK 37, StuK 37, Short 75, 7.5 cm KwK 51]
    nation: germany
    kind: tank gun
    year: 1937
    calibre_mm: 75
    origin: estimate
    source: The Courier; Darkest Hour
    note: Both games give 50 mm at 500 m.
    ammo:
      aphe: {penetration_mm: {100: 61, 500: 57 (printed), 1000: 52, 1500: 48}, max_range_m: 1500 (house)}
      heat: {penetration_mm: {500: 87}, max_range_m: 1000 (house), year: 1941, origin: reference}
      he: {penetration_mm: {500: 25}, max_range_m: 1500 (house)}
  de-75-pak97:
    name: 7.5 cm Pak 97/38
    nation: germany
    kind: anti-tank gun
    year: 1942
    calibre_mm: 75
    origin: estimate
    ammo:
      heat: {penetration_mm: {500: 87}, max_range_m: 1000 (house), year: 1942}
      aphe: {penetration_mm: {100: 72, 500: 64, 1000: 55, 1500: 48}, max_range_m: 1500 (house)}
      he: {penetration_mm: {500: 25}, max_range_m: 1500 (house)}
  de-75-l43:
    name: 7.5 cm KwK 40 L/43
    aliases: [StuK 40 L/43]
    nation: germany
    kind: tank gun
    year: 1942
    calibre_mm: 75
    origin: reference
    source: War Thunder; Darkest Hour
    ammo:
      aphe: {penetration_mm: {100: 133, 500: 121, 1000: 107, 1500: 95, 2000: 85}, max_range_m: 2500 (house)}
      apcr: {penetration_mm: {100: 173, 500: 151, 1000: 127, 1500: 108}, max_range_m: 1500 (house), year: 1942}
      heat: {penetration_mm: {500: 87}, max_range_m: 1000 (house), year: 1942}
      he: {penetration_mm: {500: 25}, max_range_m: 2500 (house), origin: estimate}
  de-75-l48:
    name: 7.5 cm KwK 40 L/48
    aliases: [KwK 40, StuK 40, Pak 39]
    nation: germany
    kind: tank gun
    year: 1942
    calibre_mm: 75
    origin: reference
    source: War Thunder; Darkest Hour
    ammo:
      aphe: {penetration_mm: {100: 135, 500: 123, 1000: 109, 1500: 97, 2000: 86}, max_range_m: 2500 (house)}
      apcr: {penetration_mm: {100: 176, 500: 154, 1000: 130, 1500: 109}, max_range_m: 1500 (house), year: 1942}
      heat: {penetration_mm: {500: 87}, max_range_m: 1000 (house), year: 1942}
      he: {penetration_mm: {500: 25}, max_range_m: 2500 (house), origin: estimate}
  de-75-pak:
    name: 7.5 cm Pak 40
    aliases: [Pak 40]
    nation: germany
    kind: anti-tank gun
    year: 1942
    calibre_mm: 75
    origin: reference
    source: War Thunder; Darkest Hour
    ammo:
      aphe: {penetration_mm: {100: 146, 500: 133, 1000: 118, 1500: 105, 2000: 93}, max_range_m: 2500 (house)}
      apcr: {penetration_mm: {100: 195, 500: 170, 1000: 144, 1500: 121}, max_range_m: 1500 (house), year: 1942}
      heat: {penetration_mm: {500: 87}, max_range_m: 1000 (house), year: 1942}
      he: {penetration_mm: {500: 25}, max_range_m: 2500 (house), origin: estimate}
  de-75-l70:
    name: 7.5 cm KwK 42 L/70
    aliases: [KwK 42, Pak 42]
    nation: germany
    kind: tank gun
    year: 1943
    calibre_mm: 75
    origin: reference
    source: War Thunder; Darkest Hour
    ammo:
      aphe: {penetration_mm: {100: 185, 500: 168, 1000: 149, 1500: 132, 2000: 116}, max_range_m: 3000 (house)}
      apcr: {penetration_mm: {100: 253, 500: 216, 1000: 164, 1500: 135}, max_range_m: 1500 (house), year: 1943}
      he: {penetration_mm: {500: 25}, max_range_m: 3000 (house), origin: estimate}
  de-76-pak:
    name: 7.62 cm Pak 36(r)
    nation: germany
    kind: anti-tank gun
    year: 1942
    calibre_mm: 76.2
    origin: reference
    source: War Thunder
    ammo:
      aphe: {penetration_mm: {100: 133, 500: 121, 1000: 108, 1500: 97, 2000: 86}, max_range_m: 2500 (house)}
      apcr: {penetration_mm: {100: 188, 500: 165, 1000: 139, 1500: 117}, max_range_m: 1500 (house), year: 1942}
      heat: {penetration_mm: {500: 100}, max_range_m: 1000 (house), year: 1943}
      he: {penetration_mm: {500: 25}, max_range_m: 2500 (house), origin: estimate}
  de-88-l56:
    name: 8.8 cm KwK 36 L/56
    aliases: [KwK 36]
    nation: germany
    kind: tank gun
    year: 1942
    calibre_mm: 88
    origin: reference
    source: War Thunder; Darkest Hour
    ammo:
      aphe: {penetration_mm: {100: 162, 500: 151, 1000: 138, 1500: 126, 2000: 116}, max_range_m: 3000 (house)}
      apcr: {penetration_mm: {100: 219, 500: 200, 1000: 179, 1500: 160}, max_range_m: 1500 (house), year: 1942}
      heat: {penetration_mm: {500: 110}, max_range_m: 1000 (house), year: 1942}
      he: {penetration_mm: {500: 29}, max_range_m: 3000 (house), origin: estimate}
  de-88-flak:
    name: 8.8 cm Flak 18/36
    aliases: ["88", Flak 88, Flak 36, Flak 18, Eighty-eight, Flak 37]
    based_on: de-88-l56
    kind: anti-aircraft gun
    year: 1936
    note: The shell is the Pzgr. 39; that of 1940 pierced about a seventh less.
  de-88-l71:
    name: 8.8 cm KwK 43 / Pak 43 L/71
    aliases: [KwK 43, Pak 43, Long 88, Pak 43/41]
    nation: germany
    kind: anti-tank gun
    year: 1943
    calibre_mm: 88
    origin: reference
    source: War Thunder
    ammo:
      aphe: {penetration_mm: {100: 232, 500: 219, 1000: 204, 1500: 190, 2000: 176}, max_range_m: 3000 (house)}
      apcr: {penetration_mm: {100: 270, 500: 250, 1000: 228, 1500: 208}, max_range_m: 1500 (house), year: 1943}
      heat: {penetration_mm: {500: 110}, max_range_m: 1000 (house), year: 1943}
      he: {penetration_mm: {500: 29}, max_range_m: 3000 (house), origin: estimate}
  de-105-how:
    name: 10.5 cm leFH 18
    nation: germany
    kind: field gun
    year: 1935
    calibre_mm: 105
    origin: reference
    source: War Thunder; Darkest Hour
    note: The HEAT round is the late Hl/C.
    ammo:
      aphe: {penetration_mm: {100: 84, 500: 79, 1000: 73, 1500: 68}, max_range_m: 1500 (house)}
      heat: {penetration_mm: {500: 115}, max_range_m: 1000 (house), year: 1942}
      he: {penetration_mm: {500: 35}, max_range_m: 1500 (house), origin: estimate}
  de-105-stuh:
    name: 10.5 cm StuH 42 L/28
    nation: germany
    kind: tank gun
    year: 1942
    calibre_mm: 105
    origin: reference
    source: War Thunder; Darkest Hour
    note: The HEAT round is the late Hl/C.
    ammo:
      heat: {penetration_mm: {500: 115}, max_range_m: 1000 (house), year: 1942}
      aphe: {penetration_mm: {100: 84, 500: 79, 1000: 73, 1500: 68}, max_range_m: 1500 (house)}
      he: {penetration_mm: {500: 35}, max_range_m: 1500 (house), origin: estimate}
  de-105-k18:
    name: 10 cm K 18
    nation: germany
    kind: field gun
    year: 1934
    calibre_mm: 105
    origin: reference
    source: War Thunder
    ammo:
      aphe: {penetration_mm: {100: 200, 500: 191, 1000: 177, 1500: 167, 2000: 158}, max_range_m: 2500 (house)}
      he: {penetration_mm: {500: 35}, max_range_m: 2500 (house), origin: estimate}
  de-128-l55:
    name: 12.8 cm Pak 44 L/55
    aliases: [Pak 44, Pak 80]
    nation: germany
    kind: anti-tank gun
    year: 1944
    calibre_mm: 128
    origin: reference
    source: War Thunder; Darkest Hour
    ammo:
      aphe: {penetration_mm: {100: 267, 500: 253, 1000: 237, 1500: 222, 2000: 208}, max_range_m: 3000 (house)}
      he: {penetration_mm: {500: 43}, max_range_m: 3000 (house), origin: estimate}
  de-150-sig:
    name: 15 cm sIG 33
    nation: germany
    kind: field gun
    year: 1936
    calibre_mm: 149
    origin: reference
    source: War Thunder
    ammo:
      he: {penetration_mm: {500: 55}, max_range_m: 1500 (house), origin: estimate}
      heat: {penetration_mm: {500: 185}, max_range_m: 800 (house), year: 1941}
  de-150-stuh:
    name: 15 cm StuH 43 L/12
    nation: germany
    kind: tank gun
    year: 1943
    calibre_mm: 149
    origin: reference
    source: War Thunder
    ammo:
      heat: {penetration_mm: {500: 185}, max_range_m: 800 (house), year: 1943}
      he: {penetration_mm: {500: 55}, max_range_m: 1500 (house), origin: estimate}
  de-150-how:
    name: 15 cm sFH 18
    nation: germany
    kind: field gun
    year: 1935
    calibre_mm: 149
    origin: estimate
    ammo:
      he: {penetration_mm: {500: 55}, max_range_m: 1500 (house)}
      heat: {penetration_mm: {500: 160}, max_range_m: 1000 (house), year: 1942}
  de-pzb39:
    name: Panzerbüchse 39
    aliases: [PzB 39]
    nation: germany
    kind: infantry weapon
    year: 1939
    calibre_mm: 7.92
    origin: estimate
    ammo:
      ap: {penetration_mm: {100: 33, 300: 22}, max_range_m: 300 (house)}
  panzerfaust-klein:
    name: Panzerfaust Klein
    aliases: [Faustpatrone]
    nation: germany
    kind: infantry weapon
    year: 1943
    calibre_mm: 100
    shots: 1
    origin: estimate
    ammo:
      heat: {penetration_mm: {30: 140}, max_range_m: 30 (house), year: 1943}
  panzerfaust-30:
    name: Panzerfaust 30
    nation: germany
    kind: infantry weapon
    year: 1943
    calibre_mm: 149
    shots: 1
    origin: reference
    source: Darkest Hour
    ammo:
      heat: {penetration_mm: {30: 216}, max_range_m: 30 (house), year: 1943}
  panzerfaust-60:
    name: Panzerfaust 60
    aliases: [Panzerfaust]
    nation: germany
    kind: infantry weapon
    year: 1944
    calibre_mm: 149
    shots: 1
    origin: reference
    source: Darkest Hour
    ammo:
      heat: {penetration_mm: {60: 216}, max_range_m: 60 (house), year: 1944}
  panzerfaust-100:
    name: Panzerfaust 100
    nation: germany
    kind: infantry weapon
    year: 1944
    calibre_mm: 149
    shots: 1
    origin: reference
    source: Darkest Hour
    ammo:
      heat: {penetration_mm: {100: 216}, max_range_m: 100 (house), year: 1944}
  panzerschreck:
    name: Panzerschreck
    aliases: [Raketenpanzerbüchse 54, RPzB 54, Ofenrohr]
    nation: germany
    kind: infantry weapon
    year: 1943
    calibre_mm: 88
    origin: reference
    source: Darkest Hour
    ammo:
      heat: {penetration_mm: {150: 176}, max_range_m: 150 (house), year: 1943}
