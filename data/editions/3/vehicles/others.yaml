format: 1
edition: 3

vehicles:
  ram-kangaroo:
    name: Ram Kangaroo
    nation: canada
    kind: carrier
    year: 1944
    speed_kph: 40
    origin: reference
    source: War Thunder; Spring 1944
    armour:
      hull: {front: {mm: 50.8, slope: 54}, side: 63.5, rear: {mm: 38, slope: 9}}
  ram-2:
    name: Ram II
    aliases: [M4A5]
    based_on: ram-kangaroo
    kind: tank
    year: 1942
    guns: [uk-6pdr]
    origin: reference
    source: War Thunder; Spring 1944
    note: It served only for training.
    armour:
      turret: {front: 76, side: 63, rear: 63}
  tks:
    name: TKS
    nation: poland
    kind: tank
    year: 1934
    speed_kph: 40 (reference)
    origin: estimate
    source: Wikipedia
    armour:
      hull: {front: 10 (reference), side: 8, rear: 8}
  tks-20:
    name: TKS (20 mm)
    based_on: tks
    year: 1939
    guns: [pl-20]
    origin: estimate
  7tp:
    name: 7TP
    nation: poland
    kind: tank
    year: 1937
    guns: [pl-37]
    speed_kph: 37
    origin: reference
    source: War Drawings
    armour:
      hull: {front: 17, side: 13, rear: 13}
      turret: {front: 15, side: 15 (estimate), rear: 15 (estimate)}
  vickers-e:
    name: Vickers 6-Ton Mark E
    aliases: [Vickers E, Vickers 6-Ton]
    nation: poland
    kind: tank
    year: 1932
    guns: [uk-47-vickers]
    speed_kph: 35
    origin: reference
    source: War Thunder wiki
    note: The Finnish tank's plates, with a thinner front.
    armour:
      hull: {front: 13 (estimate), side: 10, rear: 10}
      turret: {front: {mm: 13.6, slope: 10}, side: {mm: 13.6, slope: 10}, rear: {mm: 13.6, slope: 9}}
  wz-34:
    name: wz. 34 armoured car
    nation: poland
    kind: armoured car
    year: 1935
    guns: [fr-37-l21]
    speed_kph: 54 (reference)
    origin: estimate
    source: Wikipedia
    armour:
      hull: {front: 8 (reference), side: 6, rear: 6}
      turret: {front: 8 (reference), side: 6, rear: 6}
  t-13:
    name: T-13
    nation: belgium
    kind: tank destroyer
    year: 1935
    guns: [be-47]
    speed_kph: 40
    origin: estimate
    armour:
      hull: {front: 13, side: 9, rear: 7}
  vickers-finnish:
    name: Finnish Vickers 6-Ton
    nation: finland
    kind: tank
    year: 1939
    guns: [pl-37]
    speed_kph: 35
    origin: reference
    source: War Thunder wiki
    armour:
      hull: {front: 17.5, side: 10, rear: 17.5}
      turret: {front: {mm: 13.6, slope: 10}, side: {mm: 13.6, slope: 10}, rear: {mm: 13.6, slope: 9}}
  bt-42:
    name: BT-42
    based_on: bt-7
    nation: finland
    kind: assault gun
    year: 1943
    guns: [fi-114-how]
    big_turret: true
    origin: reference
    source: Darkest Hour; War Thunder wiki
    armour:
      turret: {front: 16, side: 16, rear: 16}
  landsverk-anti:
    name: Landsverk L-62 Anti II
    nation: finland
    kind: self-propelled gun
    year: 1942
    guns: [uk-40-bofors]
    big_turret: true
    speed_kph: 35 (estimate)
    origin: reference
    source: War Thunder
    armour:
      hull: {front: 13, side: 13, rear: 12}
      turret: {front: 10, side: 10, rear: 10}
  toldi-1:
    name: 38M Toldi I
    nation: hungary
    kind: tank
    year: 1940
    guns: [hu-20]
    speed_kph: 48
    origin: reference
    source: War Thunder wiki; Spring 1944
    note: The Toldi IIA's plates, less its added armour.
    armour:
      hull: {front: {mm: 13 (estimate), slope: 25}, side: {mm: 13, slope: 15}, rear: {mm: 9, slope: 19}}
      turret: {front: {mm: 13, slope: 14}, side: {mm: 13, slope: 15}, rear: {mm: 13, slope: 17}}
  toldi-2:
    name: 38M Toldi II
    aliases: [42M Toldi II]
    based_on: toldi-1
    year: 1941
    origin: reference
    source: Wikipedia; War Thunder wiki; Spring 1944
    note: The Toldi I's plates, with the thickest that is given for the II on the hull's front.
    armour:
      hull: {front: {mm: 23, slope: 25}}
  toldi-2a:
    name: 38M Toldi IIA
    based_on: toldi-1
    year: 1943
    guns: [hu-40]
    speed_kph: 47
    origin: reference
    armour:
      hull: {front: {mm: 23, slope: 25}}
      turret: {front: 33}
  turan-1:
    name: 40M Turán I
    nation: hungary
    kind: tank
    year: 1942
    guns: [hu-40]
    speed_kph: 47
    origin: reference
    source: Spring 1944
    armour:
      hull: {front: {mm: 50, slope: 18}, side: {mm: 25, slope: 10}, rear: 25}
      turret: {front: 50 (estimate), side: 25 (estimate), rear: 25 (estimate)}
  turan-2:
    name: 41M Turán II
    based_on: turan-1
    year: 1943
    guns: [hu-75]
    origin: reference
  zrinyi-2:
    name: 43M Zrínyi II
    nation: hungary
    kind: assault gun
    year: 1943
    guns: [hu-105-how]
    speed_kph: 43
    origin: reference
    source: Spring 1944; War Thunder wiki
    armour:
      hull: {front: {mm: 75, slope: 19}, side: {mm: 25, slope: 10}, rear: 25}
  nimrod:
    name: 40M Nimród
    nation: hungary
    kind: self-propelled gun
    year: 1942
    guns: [uk-40-bofors]
    big_turret: true
    speed_kph: 50
    origin: reference
    source: Spring 1944
    armour:
      hull: {front: 13, side: 10, rear: 6}
      turret: {front: 13 (estimate), side: 10 (estimate), rear: 10 (estimate)}
  csaba:
    name: 39M Csaba
    nation: hungary
    kind: armoured car
    year: 1939
    guns: [hu-20]
    speed_kph: 65 (estimate)
    origin: reference
    source: War Thunder wiki
    armour:
      hull: {front: {mm: 13, slope: 58}, side: {mm: 7, slope: 47}, rear: {mm: 7, slope: 33}}
      turret: {front: {mm: 10, slope: 7}, side: {mm: 10, slope: 17}, rear: {mm: 10, slope: 36}}
  r-2:
    name: Škoda R-2
    nation: romania
    kind: tank
    year: 1938
    guns: [cz-37]
    speed_kph: 34 (estimate)
    origin: reference
    source: War Thunder
    note: The plates are those of the Panzer 35(t).
    armour:
      hull: {front: 25, side: 16, rear: 16}
      turret: {front: 25, side: 16, rear: 15 (estimate)}
  tacam-r-2:
    name: TACAM R-2
    based_on: r-2
    kind: tank destroyer
    year: 1944
    guns: [su-76-field]
    speed_kph: 30 (estimate)
    origin: reference
    note: The hull is that of the R-2.
    armour:
      turret: null
