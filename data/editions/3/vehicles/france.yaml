format: 1
edition: 3

vehicles:
  renault-ft:
    name: Renault FT
    aliases: [FT-17]
    nation: france
    kind: tank
    year: 1918
    guns: [fr-37-l21]
    speed_kph: 7
    origin: estimate
    armour:
      hull: {front: 16, side: 16, rear: 16}
      turret: {front: {mm: 22, rounded: true}, side: 22, rear: 22}
  amr-35:
    name: AMR 35
    nation: france
    kind: tank
    year: 1936
    speed_kph: 55 (estimate)
    origin: reference
    source: War Thunder
    note: The hull is that of the ZT3.
    armour:
      hull: {front: 13, side: 13, rear: 10}
      turret: {front: 13 (estimate), side: 13 (estimate), rear: 13 (estimate)}
  r35:
    name: Renault R35
    nation: france
    kind: tank
    year: 1936
    guns: [fr-37-l21]
    speed_kph: 20
    origin: reference
    source: Spring 1944; War Thunder
    armour:
      hull: {front: {mm: 40, rounded: true}, side: 40, rear: 40}
      turret: {front: {mm: 45, rounded: true}, side: 40, rear: 40}
  r39:
    name: Renault R39
    based_on: r35
    year: 1940
    guns: [fr-37-l33]
    origin: reference
  hotchkiss-h35:
    name: Hotchkiss H35
    aliases: [H35]
    nation: france
    kind: tank
    year: 1936
    guns: [fr-37-l21]
    speed_kph: 28 (estimate)
    origin: printed
    source: The Courier; War Thunder
    note: The turret's sides were 40 mm, before slope.
    armour:
      hull: {front: 35, side: 37, rear: 34 (reference)}
      turret: {front: 45, side: 50, rear: 40 (reference)}
  hotchkiss-h39:
    name: Hotchkiss H39
    aliases: [H39]
    nation: france
    kind: tank
    year: 1939
    guns: [fr-37-l33]
    speed_kph: 36 (estimate)
    origin: printed
    source: The Courier; War Thunder
    note: The hull was 40 mm all round.
    armour:
      hull: {front: 35, side: 37, rear: 40 (reference)}
      turret: {front: 49, side: 50, rear: 40 (reference)}
  fcm-36:
    name: FCM 36
    nation: france
    kind: tank
    year: 1938
    guns: [fr-37-l21]
    speed_kph: 24 (estimate)
    origin: reference
    source: War Thunder
    armour:
      hull: {front: {mm: 40, slope: 30 (estimate)}, side: {mm: 20, slope: 30 (estimate)}, rear: 20}
      turret: {front: {mm: 40, slope: 20 (estimate)}, side: {mm: 40, slope: 20 (estimate)}, rear: 40}
  amc-35:
    name: AMC 35
    aliases: [ACG-1]
    nation: france
    kind: tank
    year: 1938
    guns: [fr-47-l34]
    speed_kph: 42 (estimate)
    origin: reference
    source: War Thunder
    armour:
      hull: {front: 25, side: 20, rear: 15}
      turret: {front: 25, side: 25, rear: 25}
  char-d2:
    name: Char D2
    aliases: [Renault D2]
    nation: france
    kind: tank
    year: 1936
    guns: [fr-47-l34]
    speed_kph: 23 (estimate)
    origin: reference
    source: War Thunder
    armour:
      hull: {front: 40, side: 40, rear: 40}
      turret: {front: 56, side: 45, rear: 45}
  somua-s35:
    name: Somua S35
    aliases: [Somua, S35, Somua 35]
    nation: france
    kind: tank
    year: 1936
    guns: [fr-47-l34]
    speed_kph: 40 (estimate)
    origin: printed
    source: The Courier; War Thunder
    armour:
      hull: {front: 40, side: 39, rear: 35 (reference)}
      turret: {front: 56, side: 51, rear: 45 (reference)}
  char-b1-bis:
    name: Char B1 bis
    aliases: [Char B1, Char B, B1 bis, Renault B1 bis]
    nation: france
    kind: tank
    year: 1937
    guns: [fr-47-l34, fr-75-he]
    hull_guns: [fr-75-he]
    weak_spots: [left]
    speed_kph: 28 (estimate)
    origin: printed
    source: The Courier; War Thunder
    armour:
      hull: {front: 66, side: 60, rear: 50 (reference)}
      turret: {front: 56, side: 51, rear: 56 (reference)}
  panhard-178:
    name: Panhard 178
    aliases: [AMD 35, Panhard]
    nation: france
    kind: armoured car
    year: 1937
    guns: [fr-25]
    speed_kph: 73
    origin: reference
    source: War Thunder; Spring 1944
    armour:
      hull: {front: 20, side: 15, rear: 15}
      turret: {front: 26, side: 15, rear: 15}
    ratings: {ap-ratio: {small_target: true}}  # as every armoured car of 1940 is
  lorraine-38l:
    name: Lorraine 38L
    nation: france
    kind: carrier
    year: 1939
    speed_kph: 37
    origin: reference
    source: Spring 1944
    armour:
      hull: {front: 16, side: 9, rear: 16}
