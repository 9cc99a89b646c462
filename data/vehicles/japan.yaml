format: 1
edition: 4

vehicles:
  type-94:
    name: Type 94 tankette
    nation: japan
    kind: tank
    year: 1935
    speed_kph: 40
    origin: estimate
    armour:
      hull: {front: {mm: 12, slope: 20}, side: {mm: 10, slope: 20}, rear: 8}
      turret: {front: 12, side: 12, rear: 12}
  te-ke:
    name: Type 97 Te-Ke
    aliases: [Type 97 tankette]
    nation: japan
    kind: tank
    year: 1938
    guns: [jp-37]
    speed_kph: 42
    origin: reference
    source: Spring 1944
    armour:
      hull: {front: 14, side: {mm: 16, slope: 30}, rear: {mm: 12, slope: 20}}
      turret: {front: 16 (estimate), side: 16 (estimate), rear: 16 (estimate)}
  ha-go:
    name: Type 95 Ha-Go
    aliases: [Type 95, Kyu-Go]
    nation: japan
    kind: tank
    year: 1936
    guns: [jp-37]
    speed_kph: 45
    origin: reference
    source: Spring 1944; War Thunder
    armour:
      hull: {front: {mm: 12, slope: 16}, side: {mm: 12, slope: 34}, rear: 10}
      turret: {front: 12, side: 12, rear: 12}
  ka-mi:
    name: Type 2 Ka-Mi
    nation: japan
    kind: tank
    year: 1942
    guns: [jp-37-type1]
    speed_kph: 37 (estimate)
    origin: reference
    source: War Thunder
    armour:
      hull: {front: 12, side: 10, rear: 10}
      turret: {front: 12, side: 12, rear: 12}
  i-go:
    name: Type 89 I-Go
    aliases: [Chi-Ro]
    nation: japan
    kind: tank
    year: 1931
    guns: [jp-57]
    speed_kph: 25 (estimate)
    origin: reference
    source: War Thunder
    armour:
      hull: {front: {mm: 17, slope: 30 (estimate)}, side: 17, rear: 17}
      turret: {front: 17, side: 15, rear: 15}
  chi-ha:
    name: Type 97 Chi-Ha
    aliases: [Type 97 medium tank]
    nation: japan
    kind: tank
    year: 1938
    guns: [jp-57]
    speed_kph: 38
    origin: reference
    source: War Thunder; War Thunder wiki; Spring 1944
    armour:
      hull: {front: {mm: 25, slope: 11}, side: {mm: 25, slope: 25}, rear: 20}
      turret: {front: 32, side: {mm: 25, slope: 10}, rear: 25}
  chi-ha-kai:
    name: Type 97 Chi-Ha Kai
    aliases: [Shinhoto Chi-Ha]
    based_on: chi-ha
    year: 1942
    guns: [jp-47]
    origin: reference
  chi-he:
    name: Type 1 Chi-He
    nation: japan
    kind: tank
    year: 1943
    guns: [jp-47]
    speed_kph: 44 (estimate)
    origin: reference
    source: War Thunder; Spring 1944
    armour:
      hull: {front: {mm: 50, slope: 16}, side: {mm: 25, slope: 30}, rear: 20}
      turret: {front: 50, side: 25, rear: 25}
  chi-nu:
    name: Type 3 Chi-Nu
    aliases: [Type 3 tank]
    based_on: chi-he
    year: 1944
    guns: [jp-75]
    big_turret: true
    speed_kph: 39
    origin: reference
  ho-ni-1:
    name: Type 1 Ho-Ni I
    nation: japan
    kind: tank destroyer
    year: 1942
    guns: [jp-75]
    speed_kph: 38
    origin: reference
    source: Spring 1944
    armour:
      hull: {front: {mm: 25, slope: 15}, side: {mm: 25, slope: 27}, rear: {mm: 20, slope: 25}}
  ho-ni-3:
    name: Type 3 Ho-Ni III
    based_on: ho-ni-1
    year: 1944
    origin: reference
    source: War Thunder; Spring 1944
    note: The hull is that of the Ho-Ni I, and the closed casemate is as thick.
  ho-ro:
    name: Type 4 Ho-Ro
    based_on: ho-ni-1
    kind: self-propelled gun
    year: 1944
    guns: [jp-150-how]
    origin: reference
    source: Spring 1944; War Thunder
  ho-ha:
    name: Type 1 Ho-Ha
    nation: japan
    kind: half-track
    year: 1944
    speed_kph: 50
    origin: reference
    source: Spring 1944
    armour:
      hull: {front: {mm: 12, slope: 39}, side: {mm: 10, slope: 31}, rear: 8}
