format: 1
edition: 4

vehicles:
  m2a4:
    name: M2A4 Light Tank
    nation: usa
    kind: tank
    year: 1940
    guns: [us-37]
    speed_kph: 58 (estimate)
    origin: reference
    source: War Thunder
    armour:
      hull: {front: 25.4, side: 25.4, rear: 25.4}
      turret: {front: 25.4, side: 25.4, rear: 25.4}
  stuart:
    name: M3 Stuart
    aliases: [Honey, M3 Light, Stuart I]
    nation: usa
    kind: tank
    year: 1941
    guns: [us-37]
    speed_kph: 58 (estimate)
    origin: reference
    source: War Thunder wiki
    armour:
      hull: {front: {mm: 38.1, slope: 18}, side: 25.4, rear: 25.4}
      turret: {front: 38.1, side: 25.4, rear: 25.4}
  m3a1-stuart:
    name: M3A1 Stuart
    aliases: [Stuart III, M3A1 Honey]
    based_on: stuart
    year: 1942
    origin: reference
    source: War Thunder wiki; War Thunder
    armour:
      turret: {front: 50.8, side: 31.8, rear: 31.8}
  m3a3-stuart:
    name: M3A3 Stuart
    aliases: [Stuart V, M3A3 Honey]
    nation: usa
    kind: tank
    year: 1943
    guns: [us-37]
    speed_kph: 50 (estimate)
    origin: reference
    source: War Thunder
    armour:
      hull: {front: {mm: 25.4, slope: 48 (estimate)}, side: {mm: 25.4, slope: 20 (estimate)}, rear: 25.4}
      turret: {front: 50.8, side: 31.8, rear: 31.8}
  m5-stuart:
    name: M5A1 Stuart
    aliases: [M5A1, Stuart VI, M5 Stuart]
    nation: usa
    kind: tank
    year: 1942
    guns: [us-37]
    speed_kph: 58 (estimate)
    origin: reference
    source: Darkest Hour; War Thunder
    armour:
      hull: {front: {mm: 28.6, slope: 48}, side: 28.5, rear: 25.4}
      turret: {front: {mm: 51, slope: 10}, side: 32, rear: 32}
  locust:
    name: M22 Locust
    nation: usa
    kind: tank
    year: 1945
    guns: [us-37]
    speed_kph: 56 (estimate)
    origin: reference
    source: Darkest Hour
    armour:
      hull: {front: 25.4, side: 12.7, rear: {mm: 12.7, slope: 9}}
      turret: {front: {mm: 25.4, slope: 30}, side: {mm: 25.4, slope: 5}, rear: 25.4}
  chaffee:
    name: M24 Chaffee
    aliases: [M24]
    nation: usa
    kind: tank
    year: 1944
    guns: [us-75]
    speed_kph: 56
    origin: reference
    source: Quartermaster Section
    armour:
      hull: {front: {mm: 25, slope: 60 (estimate)}, side: 25, rear: 19}
      turret: {front: {mm: 38, rounded: true}, side: {mm: 25, slope: 25 (estimate)}, rear: 25}
  lee:
    name: M3 Lee
    aliases: [Grant, M3 Grant, M3 Medium, Grant I, Lee I]
    nation: usa
    kind: tank
    year: 1941
    guns: [us-75-l31, us-37]
    hull_guns: [us-75-l31]
    speed_kph: 39 (estimate)
    origin: reference
    source: War Thunder wiki
    note: The Grant's turret had a 76 mm front.
    armour:
      hull: {front: {mm: 50.8, slope: 29}, side: 38.1, rear: 38.1}
      turret: {front: {mm: 50.8, slope: 47 (estimate)}, side: 50.8, rear: 50.8}
  sherman:
    name: M4A1 Sherman
    aliases: [M4, M4A1, M4 Sherman, Sherman 75, Sherman I, Sherman II]
    nation: usa
    kind: tank
    year: 1942
    guns: [us-75]
    speed_kph: 34 (estimate)
    origin: reference
    source: Darkest Hour
    note: The Shermans' speeds are those that they could keep up.
    armour:
      hull: {front: {mm: 50.8, slope: 55}, side: 38.1, rear: {mm: 38.1, slope: 10}}
      turret: {front: {mm: 76, slope: 30, rounded: true}, side: {mm: 51, slope: 5}, rear: 51}
  sherman-m4a2:
    name: M4A2 Sherman
    aliases: [M4A2, Sherman III, Emcha]
    based_on: sherman
    year: 1942
    speed_kph: 40 (estimate)
    origin: reference
    armour:
      hull: {front: {mm: 50.8, slope: 56}}
  sherman-m4a3:
    name: M4A3 (75) W Sherman
    aliases: [M4A3, Sherman IV]
    based_on: sherman
    year: 1944
    speed_kph: 42 (estimate)
    origin: reference
    armour:
      hull: {front: {mm: 63.5, slope: 47}, rear: {mm: 38.1, slope: 22}}
  sherman-m4a4:
    name: M4A4 Sherman
    aliases: [Sherman V]
    based_on: sherman
    year: 1942
    origin: reference
    armour:
      hull: {front: {mm: 50.8, slope: 56}, rear: {mm: 38.1, slope: 20}}
  sherman-m4a1-76:
    name: M4A1 (76) W Sherman
    aliases: [Sherman IIA]
    based_on: sherman-e8
    year: 1944
    speed_kph: 34 (estimate)
    origin: reference
    note: The cast hull is given the welded hull's slope.
  sherman-m4a2-76:
    name: M4A2 (76) W Sherman
    aliases: [Sherman IIIA, Emcha 76]
    based_on: sherman-e8
    year: 1944
    speed_kph: 40 (estimate)
    origin: reference
  sherman-m4a3-76:
    name: M4A3 (76) W Sherman
    aliases: [Sherman IVA]
    based_on: sherman-e8
    year: 1944
    origin: reference
  sherman-e8:
    name: M4A3E8 Sherman
    aliases: [Easy 8, Easy Eight, M4A3E8, Sherman 76, M4 (76)]
    nation: usa
    kind: tank
    year: 1944
    guns: [us-76]
    speed_kph: 42 (estimate)
    origin: reference
    source: War Thunder; Darkest Hour
    note: The turret front is the gun shield.
    armour:
      hull: {front: {mm: 63.5, slope: 47}, side: 38.1, rear: {mm: 38.1, slope: 22}}
      turret: {front: 88.9, side: 63.5, rear: 63.5}
  sherman-105:
    name: M4A3 (105) Sherman
    aliases: [M4 (105), Sherman IB]
    based_on: sherman-m4a3
    year: 1944
    guns: [us-105-how]
    speed_kph: 39 (estimate)
    origin: reference
    source: Darkest Hour; War Thunder
    armour:
      turret: {front: {mm: 88.9, rounded: true, slope: 0}}
  sherman-jumbo:
    name: M4A3E2 Sherman Jumbo
    aliases: [Jumbo, M4A3E2]
    nation: usa
    kind: tank
    year: 1944
    guns: [us-75]
    speed_kph: 35 (estimate)
    origin: reference
    source: Darkest Hour
    note: The turret front is the mantlet.
    armour:
      hull: {front: {mm: 102, slope: 47}, side: 76, rear: {mm: 38.1, slope: 22}}
      turret: {front: 178, side: 152, rear: 152}
  sherman-jumbo-76:
    name: M4A3E2 (76) W Sherman Jumbo
    based_on: sherman-jumbo
    year: 1945
    guns: [us-76]
    origin: reference
  pershing:
    name: M26 Pershing
    aliases: [M26, T26E3]
    nation: usa
    kind: tank
    year: 1945
    guns: [us-90]
    big_turret: true
    speed_kph: 40 (estimate)
    origin: reference
    source: War Thunder
    note: The turret front is the gun shield.
    armour:
      hull: {front: {mm: 101.6, slope: 46 (estimate)}, side: 76.2, rear: 50.8}
      turret: {front: 114.3, side: 76.2, rear: 76.2}
  m3-gmc:
    name: M3 Gun Motor Carriage
    aliases: [M3 GMC]
    based_on: m3-half-track
    kind: tank destroyer
    year: 1941
    guns: [us-75-m1897]
    origin: reference
  m10:
    name: M10 Wolverine
    aliases: [Wolverine]
    nation: usa
    kind: tank destroyer
    year: 1942
    guns: [us-3in]
    big_turret: true
    speed_kph: 40 (estimate)
    origin: reference
    source: Darkest Hour
    armour:
      hull: {front: {mm: 38.1, slope: 55}, side: {mm: 19.1, slope: 38}, rear: {mm: 19.1, slope: 38}}
      turret: {front: {mm: 57, slope: 45}, side: {mm: 25, slope: 25}, rear: 25}
  m18:
    name: M18 Hellcat
    aliases: [Hellcat]
    nation: usa
    kind: tank destroyer
    year: 1944
    guns: [us-76]
    big_turret: true
    speed_kph: 80 (estimate)
    origin: reference
    source: Darkest Hour; War Thunder
    armour:
      hull: {front: {mm: 12.7, slope: 38}, side: {mm: 12.7, slope: 23}, rear: {mm: 12.7, slope: 13}}
      turret: {front: 25.4, side: {mm: 12.7, slope: 20}, rear: {mm: 12.7, slope: 13}}
  m36:
    name: M36 Jackson
    aliases: [Jackson, Slugger]
    based_on: m10
    year: 1944
    guns: [us-90]
    speed_kph: 42 (estimate)
    origin: reference
    source: Darkest Hour; War Thunder
    note: The turret's rear leaves out the counterweight.
    armour:
      turret: {front: {mm: 76, slope: 11}, side: {mm: 32, slope: 5}, rear: 25.4}
  m36b1:
    name: M36B1
    based_on: m36
    year: 1945
    origin: reference
    armour:
      hull: {front: {mm: 63.5, slope: 47}, side: 38.1, rear: {mm: 38.1, slope: 22}}
  priest:
    name: M7 Priest
    nation: usa
    kind: self-propelled gun
    year: 1942
    guns: [us-105-how]
    speed_kph: 39 (estimate)
    origin: reference
    source: Darkest Hour
    note: The plates are the fighting compartment's; the nose is 51 mm.
    armour:
      hull: {front: {mm: 12.7, slope: 30}, side: 12.7, rear: 12.7}
  scott:
    name: M8 Scott
    aliases: [M8 HMC]
    nation: usa
    kind: self-propelled gun
    year: 1942
    guns: [us-75-how]
    big_turret: true
    speed_kph: 58 (estimate)
    origin: reference
    source: War Thunder; Darkest Hour
    armour:
      hull: {front: {mm: 28.5, slope: 48}, side: 28.5, rear: 25.4}
      turret: {front: {mm: 38.1, rounded: true}, side: {mm: 25.4, slope: 20 (estimate)}, rear: 25.4}
  lvt-a1:
    name: LVT(A)-1
    nation: usa
    kind: tank
    year: 1943
    guns: [us-37]
    speed_kph: 32 (estimate)
    origin: reference
    source: War Thunder
    armour:
      hull: {front: 12.7, side: 6.3, rear: 6.3}
      turret: {front: 50.8, side: 12.7, rear: 12.7}
  lvt-a4:
    name: LVT(A)-4
    based_on: lvt-a1
    kind: self-propelled gun
    year: 1944
    guns: [us-75-how]
    big_turret: true
    origin: reference
    armour:
      turret: {front: {mm: 38.1, rounded: true}, side: {mm: 25.4, slope: 20 (estimate)}, rear: 32}
  lvt-4:
    name: LVT-4
    aliases: [Buffalo, Water Buffalo]
    based_on: lvt-a1
    kind: carrier
    year: 1944
    guns: []
    origin: reference
    note: With the armour kit; the hull is that of the LVT(A)-1.
    armour:
      turret: null
  greyhound:
    name: M8 Greyhound
    aliases: [M8]
    nation: usa
    kind: armoured car
    year: 1943
    guns: [us-37]
    speed_kph: 89 (estimate)
    origin: reference
    source: Darkest Hour
    armour:
      hull: {front: {mm: 19.1, slope: 45}, side: {mm: 9.5, slope: 22}, rear: 9.5}
      turret: {front: 19, side: 19, rear: 19}
  m20:
    name: M20 Utility Car
    based_on: greyhound
    year: 1943
    guns: []
    origin: reference
    note: The hull is that of the M8.
    armour:
      turret: null
  m3-scout-car:
    name: M3A1 Scout Car
    aliases: [White Scout Car]
    nation: usa
    kind: armoured car
    year: 1939
    speed_kph: 80
    origin: estimate
    armour:
      hull: {front: {mm: 12.7, slope: 25}, side: 6.3, rear: 6.3}
  m3-half-track:
    name: M3 half-track
    aliases: [US half-track, M3A1 half-track]
    nation: usa
    kind: half-track
    year: 1941
    speed_kph: 72
    origin: reference
    source: Spring 1944
    note: The front is the windscreen plate; the rest is 6 mm.
    armour:
      hull: {front: {mm: 13, slope: 30}, side: 6, rear: 6}
  m16:
    name: M16 MGMC
    based_on: m3-half-track
    year: 1943
    origin: reference
  jeep:
    name: Willys Jeep
    aliases: [Willys MB]
    based_on: lorry
    nation: usa
    year: 1941
    speed_kph: 100
    origin: estimate
