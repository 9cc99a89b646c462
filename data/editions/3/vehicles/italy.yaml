format: 1
edition: 3

vehicles:
  l3:
    name: L3/35
    aliases: [CV-35, CV-33, L3/33]
    nation: italy
    kind: tank
    year: 1935
    speed_kph: 42 (estimate)
    origin: reference
    source: War Thunder; Darkest Hour
    armour:
      hull: {front: {mm: 14, slope: 19}, side: 12, rear: 8}
  l3-cc:
    name: L3 cc
    based_on: l3
    kind: tank destroyer
    year: 1940
    guns: [hu-20]
    origin: reference
  l6-40:
    name: L6/40
    aliases: [L6]
    nation: italy
    kind: tank
    year: 1941
    guns: [it-20]
    speed_kph: 42 (estimate)
    origin: reference
    source: Darkest Hour; War Thunder
    armour:
      hull: {front: {mm: 30, slope: 13}, side: 15, rear: 15}
      turret: {front: {mm: 40, slope: 15}, side: {mm: 15, slope: 22}, rear: {mm: 15, slope: 19}}
  m11-39:
    name: M11/39
    nation: italy
    kind: tank
    year: 1939
    guns: [it-37-l40]
    hull_guns: [it-37-l40]
    speed_kph: 32 (estimate)
    origin: reference
    source: War Thunder
    armour:
      hull: {front: 30, side: 15, rear: 14}
      turret: {front: 30, side: 14, rear: 14}
  m13-40:
    name: M13/40
    aliases: [M13, M14/41]
    nation: italy
    kind: tank
    year: 1940
    guns: [it-47-l32]
    speed_kph: 32 (estimate)
    origin: reference
    source: War Thunder wiki
    armour:
      hull: {front: {mm: 30, slope: 12}, side: 25, rear: 25}
      turret: {front: {mm: 45, slope: 13}, side: {mm: 25, slope: 22 (estimate)}, rear: 25}
  m15-42:
    name: M15/42
    based_on: m13-40
    year: 1943
    guns: [it-47-l40]
    speed_kph: 40 (estimate)
    origin: reference
    source: War Thunder wiki; War Thunder
    armour:
      hull: {front: {mm: 50, slope: 12}}
  p40:
    name: P26/40
    aliases: [P40]
    nation: italy
    kind: tank
    year: 1943
    guns: [it-75-l34]
    speed_kph: 40
    origin: reference
    source: Spring 1944; War Thunder
    armour:
      hull: {front: {mm: 50, slope: 45}, side: {mm: 45, slope: 35}, rear: {mm: 40, slope: 40}}
      turret: {front: 50, side: {mm: 45, slope: 25 (estimate)}, rear: 45}
  semovente-47-32:
    name: Semovente da 47/32
    aliases: [Semovente L40]
    nation: italy
    kind: tank destroyer
    year: 1942
    guns: [it-47-l32]
    speed_kph: 42 (estimate)
    origin: reference
    source: Darkest Hour
    armour:
      hull: {front: {mm: 30, slope: 13}, side: 15, rear: 15}
  semovente-75-18:
    name: Semovente da 75/18
    aliases: [Semovente]
    nation: italy
    kind: assault gun
    year: 1941
    guns: [it-75-l18]
    speed_kph: 32 (estimate)
    origin: reference
    source: War Thunder
    armour:
      hull: {front: 50, side: 25, rear: 25}
  semovente-75-34:
    name: Semovente da 75/34
    based_on: semovente-75-18
    year: 1943
    guns: [it-75-l34]
    speed_kph: 40 (estimate)
    origin: reference
  semovente-90-53:
    name: Semovente da 90/53
    aliases: [Semovente M41M]
    nation: italy
    kind: tank destroyer
    year: 1942
    guns: [it-90-l53]
    speed_kph: 25 (estimate)
    origin: reference
    source: Darkest Hour
    armour:
      hull: {front: {mm: 30, slope: 13}, side: 25, rear: {mm: 25, slope: 16}}
  semovente-105-25:
    name: Semovente da 105/25
    aliases: [Bassotto, Semovente M43 da 105/25]
    nation: italy
    kind: assault gun
    year: 1943
    guns: [it-105-l25]
    speed_kph: 35 (estimate)
    origin: reference
    source: War Thunder
    armour:
      hull: {front: 75, side: 45, rear: 25}
  ab-41:
    name: Autoblinda AB 41
    aliases: [Autoblinda, Autoblindo 41]
    nation: italy
    kind: armoured car
    year: 1941
    guns: [it-20]
    speed_kph: 78 (estimate)
    origin: reference
    source: Darkest Hour; War Thunder
    armour:
      hull: {front: {mm: 9, slope: 18}, side: {mm: 9, slope: 32}, rear: {mm: 8, slope: 20}}
      turret: {front: 18, side: 8, rear: 8}
