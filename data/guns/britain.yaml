format: 1
edition: 4

guns:
  uk-2pdr:
    name: QF 2-pounder
    aliases: [2-pounder, 2-pdr]
    nation: britain
    kind: anti-tank gun
    year: 1936
    calibre_mm: 40
    origin: reference
    source: War Thunder
    note: Its HE shell was seldom issued.
    ammo:
      ap: {penetration_mm: {100: 79, 500: 61, 1000: 46, 1500: 32}, max_range_m: 1500 (house)}
  uk-40-bofors:
    name: 40 mm Bofors
    aliases: [40 mm M1]
    nation: britain
    kind: anti-aircraft gun
    year: 1937
    calibre_mm: 40
    origin: reference
    source: Darkest Hour
    ammo:
      ap: {penetration_mm: {100: 60, 500: 49, 1000: 40, 1500: 33}, max_range_m: 1200 (house)}
      he: {penetration_mm: {500: 13}, max_range_m: 1200 (house), origin: estimate}
  uk-47-vickers:
    name: 47 mm Vickers QF
    nation: britain
    kind: tank gun
    year: 1931
    calibre_mm: 47
    origin: estimate
    ammo:
      aphe: {penetration_mm: {100: 35, 500: 27, 1000: 20}, max_range_m: 1000 (house)}
      he: {penetration_mm: {500: 16}, max_range_m: 1000 (house)}
  uk-6pdr:
    name: QF 6-pounder
    aliases: [6-pounder, 6-pdr]
    nation: britain
    kind: anti-tank gun
    year: 1942
    calibre_mm: 57
    origin: reference
    source: Darkest Hour; War Thunder
    note: The shot is APCBC, from the long barrel.
    ammo:
      ap: {penetration_mm: {100: 115, 500: 103, 1000: 90, 1500: 78, 2000: 68}, max_range_m: 2000 (house)}
      apds: {penetration_mm: {100: 176, 500: 161, 1000: 147, 1500: 124}, max_range_m: 1500 (house), year: 1944}
      he: {penetration_mm: {500: 19}, max_range_m: 2000 (house), year: 1943, origin: estimate}
  uk-75:
    name: QF 75 mm
    aliases: [British 75 mm]
    nation: britain
    kind: tank gun
    year: 1943
    calibre_mm: 75
    origin: reference
    source: War Thunder
    ammo:
      ap: {penetration_mm: {100: 91, 500: 84, 1000: 75, 1500: 67, 2000: 61}, max_range_m: 2000 (house)}
      he: {penetration_mm: {500: 25}, max_range_m: 2000 (house), origin: estimate}
  uk-3in-how:
    name: QF 3-inch howitzer
    nation: britain
    kind: tank gun
    year: 1940
    calibre_mm: 76.2
    origin: estimate
    ammo:
      he: {penetration_mm: {500: 25}, max_range_m: 1000 (house)}
  uk-17pdr:
    name: QF 17-pounder
    aliases: [17-pounder, 17-pdr]
    nation: britain
    kind: anti-tank gun
    year: 1943
    calibre_mm: 76.2
    origin: reference
    source: Darkest Hour
    note: The shot is APCBC.
    ammo:
      ap: {penetration_mm: {100: 185, 500: 166, 1000: 151, 1500: 137, 2000: 126}, max_range_m: 3000 (house)}
      apds: {penetration_mm: {100: 275, 500: 256, 1000: 216, 1500: 167}, max_range_m: 1500 (house), year: 1944}
      he: {penetration_mm: {500: 25}, max_range_m: 3000 (house), origin: estimate}
  uk-77:
    name: QF 77 mm HV
    aliases: [77 mm, 77 mm HV]
    nation: britain
    kind: tank gun
    year: 1944
    calibre_mm: 76.2
    origin: reference
    source: War Thunder
    ammo:
      ap: {penetration_mm: {100: 149, 500: 138, 1000: 127, 1500: 115, 2000: 106}, max_range_m: 2500 (house)}
      apds: {penetration_mm: {100: 203, 500: 186, 1000: 170, 1500: 143}, max_range_m: 1500 (house), year: 1945}
      he: {penetration_mm: {500: 25}, max_range_m: 2500 (house), origin: estimate}
  uk-18pdr:
    name: QF 18-pounder
    nation: britain
    kind: field gun
    year: 1904
    calibre_mm: 83.8
    origin: estimate
    ammo:
      ap: {penetration_mm: {100: 62, 500: 54, 1000: 46, 1500: 39}, max_range_m: 1200 (house)}
      he: {penetration_mm: {500: 28}, max_range_m: 1200 (house)}
  uk-25pdr:
    name: QF 25-pounder
    aliases: [25-pounder, 25-pdr]
    nation: britain
    kind: field gun
    year: 1940
    calibre_mm: 87.6
    origin: estimate
    ammo:
      ap: {penetration_mm: {100: 80, 500: 72, 1000: 63, 1500: 55}, max_range_m: 1500 (house)}
      he: {penetration_mm: {500: 29}, max_range_m: 1500 (house)}
  uk-95-how:
    name: QF 95 mm howitzer
    nation: britain
    kind: tank gun
    year: 1944
    calibre_mm: 95
    origin: reference
    source: Darkest Hour
    ammo:
      heat: {penetration_mm: {500: 110}, max_range_m: 1000 (house), year: 1944}
      he: {penetration_mm: {500: 32}, max_range_m: 1500 (house), origin: estimate}
  boys:
    name: Boys anti-tank rifle
    nation: britain
    kind: infantry weapon
    year: 1937
    calibre_mm: 13.9
    origin: reference
    source: Tales from the Supply Depot
    note: The bullet is the Mk II.
    ammo:
      ap: {penetration_mm: {91: 23, 274: 21, 457: 19}, max_range_m: 457 (house)}
  piat:
    name: PIAT
    nation: britain
    kind: infantry weapon
    year: 1943
    calibre_mm: 83
    origin: reference
    source: Darkest Hour
    ammo:
      heat: {penetration_mm: {100: 91}, max_range_m: 100 (house), year: 1943}
