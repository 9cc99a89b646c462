format: 1
edition: 3

vehicles:
  vickers-mk6:
    name: Vickers Light Tank Mk VI
    aliases: [Vickers Mk VI, Light Mk VI, Light Mk VIB, Mk VIB]
    nation: britain
    kind: tank
    year: 1936
    speed_kph: 56
    origin: reference
    source: Quartermaster Section
    armour:
      hull: {front: 14, side: 11, rear: 6}
      turret: {front: 14, side: 11, rear: 6}
  tetrarch:
    name: Light Tank Mk VII Tetrarch
    aliases: [A17]
    nation: britain
    kind: tank
    year: 1940
    guns: [uk-2pdr]
    speed_kph: 64 (estimate)
    origin: reference
    source: War Thunder
    armour:
      hull: {front: 16, side: 14, rear: 10}
      turret: {front: 16, side: 14, rear: 10}
  a9:
    name: Cruiser Mk I (A9)
    aliases: [Cruiser Mk I]
    nation: britain
    kind: tank
    year: 1939
    guns: [uk-2pdr]
    speed_kph: 40 (reference)
    origin: estimate
    source: Wikipedia
    armour:
      hull: {front: 14 (reference), side: 10, rear: 10}
      turret: {front: 14 (reference), side: 12, rear: 12}
  a10:
    name: Cruiser Mk II (A10)
    aliases: [Cruiser Mk II]
    nation: britain
    kind: tank
    year: 1940
    guns: [uk-2pdr]
    speed_kph: 26 (reference)
    origin: estimate
    source: Wikipedia
    armour:
      hull: {front: 30 (reference), side: 30, rear: 14}
      turret: {front: 30 (reference), side: 30, rear: 30}
  a13-mk1:
    name: Cruiser Mk III (A13 Mk I)
    aliases: [Cruiser Mk III, A13 Mk I]
    nation: britain
    kind: tank
    year: 1939
    guns: [uk-2pdr]
    speed_kph: 48 (estimate)
    origin: reference
    source: War Thunder
    armour:
      hull: {front: 14, side: 14, rear: 14}
      turret: {front: 14, side: 14, rear: 14}
  a13:
    name: Cruiser Mk IV (A13)
    aliases: [Cruiser Mk IV, A13 Mk II]
    based_on: a13-mk1
    year: 1940
    origin: reference
    armour:
      hull: {front: 30}
      turret: {front: 28, side: {mm: 28, spaced: true}, rear: 28}
  crusader-1:
    name: Crusader I
    aliases: [A15 Crusader I]
    based_on: crusader-2
    year: 1941
    origin: reference
    note: The hull is that of the Crusader II.
    armour:
      turret: {front: 39 (estimate)}
  crusader-2:
    name: Crusader II
    aliases: [Crusader, A15, Cruiser Mk VI]
    nation: britain
    kind: tank
    year: 1941
    guns: [uk-2pdr]
    speed_kph: 43
    origin: reference
    source: War Thunder wiki; War Thunder
    note: Layered plates are summed. War Thunder's turret front is 30 mm.
    armour:
      hull: {front: {mm: 20, slope: 61}, side: 28.3, rear: {mm: 14, slope: 47}}
      turret: {front: 49 (estimate), side: {mm: 14, slope: 45}, rear: {mm: 29.7, slope: 36}}
  crusader-cs:
    name: Crusader II CS
    based_on: crusader-2
    guns: [uk-3in-how]
    note: The plates are those of the Crusader II.
  crusader-3:
    name: Crusader III
    aliases: [A15 Crusader III]
    based_on: crusader-2
    year: 1942
    guns: [uk-6pdr]
    origin: reference
    note: Layered plates are summed.
    armour:
      turret: {front: 50.8, side: {mm: 14, slope: 50}}
  cromwell-1:
    name: Cromwell I
    aliases: [A27M Cromwell I]
    based_on: cromwell
    year: 1943
    guns: [uk-6pdr]
    speed_kph: 64 (estimate)
    origin: reference
  cromwell:
    name: Cromwell IV
    aliases: [A27M, Cruiser Mk VIII]
    nation: britain
    kind: tank
    year: 1944
    guns: [uk-75]
    speed_kph: 52 (estimate)
    origin: reference
    source: Darkest Hour
    armour:
      hull: {front: 63.5, side: 41.3, rear: 31.8}
      turret: {front: 76, side: 63, rear: 57}
  cromwell-6:
    name: Cromwell VI
    aliases: [Cromwell CS, A27M Cromwell VI]
    based_on: cromwell
    year: 1944
    guns: [uk-95-how]
    origin: reference
  centaur-4:
    name: Centaur IV
    aliases: [A27L]
    based_on: cromwell
    year: 1944
    guns: [uk-95-how]
    speed_kph: 43 (estimate)
    origin: reference
    note: The plates are those of the Cromwell.
  challenger:
    name: Challenger
    aliases: [A30]
    nation: britain
    kind: tank
    year: 1944
    guns: [uk-17pdr]
    big_turret: true
    speed_kph: 52 (estimate)
    origin: reference
    source: War Thunder
    note: The turret front is the later, thicker one.
    armour:
      hull: {front: 63.5, side: 32, rear: 38}
      turret: {front: 102, side: 40, rear: 40}
  comet:
    name: Comet
    aliases: [A34]
    nation: britain
    kind: tank
    year: 1944
    guns: [uk-77]
    speed_kph: 51 (estimate)
    origin: reference
    source: War Thunder
    note: The hull side is 29 + 14 mm.
    armour:
      hull: {front: 76.2, side: 43, rear: 32}
      turret: {front: 102, side: 63.5, rear: 57.1}
  firefly:
    name: Sherman Firefly
    aliases: [Sherman VC, Sherman IC, M4A4 Firefly]
    based_on: sherman-m4a4
    nation: britain
    year: 1944
    guns: [uk-17pdr]
    origin: reference
    armour:
      turret: {rear: 64}
  matilda-1:
    name: Matilda I
    aliases: [A11, Infantry Tank Mk I]
    nation: britain
    kind: tank
    year: 1938
    speed_kph: 12
    origin: reference
    source: Quartermaster Section
    armour:
      hull: {front: 60, side: 60, rear: 50}
      turret: {front: 65, side: 65, rear: 65}
  matilda-2:
    name: Matilda II
    aliases: [Matilda, A12, Infantry Tank Mk II]
    nation: britain
    kind: tank
    year: 1939
    guns: [uk-2pdr]
    speed_kph: 24 (estimate)
    origin: reference
    source: War Thunder; War Thunder wiki
    armour:
      hull: {front: 78, side: 70, rear: {mm: 55, slope: 25}}
      turret: {front: 75, side: 75, rear: 75}
  matilda-cs:
    name: Matilda II CS
    based_on: matilda-2
    year: 1941
    guns: [uk-3in-how]
    origin: reference
  valentine:
    name: Valentine II
    aliases: [Valentine I, Infantry Tank Mk III]
    nation: britain
    kind: tank
    year: 1941
    guns: [uk-2pdr]
    speed_kph: 24 (estimate)
    origin: reference
    source: War Thunder
    armour:
      hull: {front: 60, side: 60, rear: 60}
      turret: {front: 65, side: 60, rear: 65}
  valentine-3:
    name: Valentine III
    based_on: valentine
    year: 1942
    origin: reference
    note: The plates are those of the Valentine IX.
    armour:
      hull: {side: 50}
  valentine-9:
    name: Valentine IX
    based_on: valentine-3
    year: 1943
    guns: [uk-6pdr]
    origin: reference
  valentine-11:
    name: Valentine XI
    based_on: valentine-3
    year: 1944
    guns: [uk-75]
    origin: reference
  churchill-1:
    name: Churchill I
    aliases: [A22 Churchill I]
    nation: britain
    kind: tank
    year: 1941
    guns: [uk-2pdr, uk-3in-how]
    hull_guns: [uk-3in-how]
    speed_kph: 25 (estimate)
    origin: reference
    source: War Thunder
    armour:
      hull: {front: 88.9, side: 63.5, rear: 50.8}
      turret: {front: 101.6, side: 89, rear: 89}
  churchill-2:
    name: Churchill II
    aliases: [A22 Churchill II]
    based_on: churchill-1
    guns: [uk-2pdr]
    hull_guns: []
    note: The plates are those of the Churchill I.
  churchill-3:
    name: Churchill III
    aliases: [A22B Churchill III]
    nation: britain
    kind: tank
    year: 1942
    guns: [uk-6pdr]
    speed_kph: 25 (estimate)
    origin: reference
    source: War Thunder
    armour:
      hull: {front: 89, side: 76, rear: 50.8}
      turret: {front: 89, side: 76.2, rear: 76.2}
  churchill-4:
    name: Churchill IV
    aliases: [A22 Churchill IV]
    based_on: churchill-3
    year: 1942
    origin: reference
    note: The cast turret is given the figures of the Mk III's welded one.
  churchill-5:
    name: Churchill V
    aliases: [Churchill CS]
    based_on: churchill-3
    year: 1944
    guns: [uk-95-how]
    origin: reference
  churchill-6:
    name: Churchill VI
    based_on: churchill-3
    year: 1944
    guns: [uk-75]
    origin: reference
  churchill-7:
    name: Churchill VII
    aliases: [Churchill, A22F, Infantry Tank Mk IV]
    nation: britain
    kind: tank
    year: 1944
    guns: [uk-75]
    speed_kph: 20 (estimate)
    origin: reference
    source: Darkest Hour
    armour:
      hull: {front: 152.4, side: 95.3, rear: 50.8}
      turret: {front: 152.4, side: 95.3, rear: 95.3}
  crocodile:
    name: Churchill Crocodile
    aliases: [Crocodile, Churchill VII Crocodile]
    based_on: churchill-7
    origin: reference
    source: Wikipedia; Darkest Hour
    note: A Churchill VII. It fires its 75 mm gun; the flamethrower and trailer are left out.
  achilles:
    name: Achilles
    aliases: [M10C, Achilles IC, Achilles IIC]
    based_on: m10
    nation: britain
    year: 1944
    guns: [uk-17pdr]
    origin: reference
  archer:
    name: Archer
    nation: britain
    kind: tank destroyer
    year: 1944
    guns: [uk-17pdr]
    speed_kph: 32 (estimate)
    origin: reference
    source: War Thunder
    armour:
      hull: {front: 20, side: 20, rear: 20}
  bishop:
    name: Bishop
    based_on: valentine
    kind: self-propelled gun
    year: 1942
    guns: [uk-25pdr]
    origin: reference
    note: The hull is that of the Valentine; the gun's box was thinner.
    armour:
      turret: null
  sexton:
    name: Sexton
    aliases: [Sexton II]
    nation: britain
    kind: self-propelled gun
    year: 1943
    guns: [uk-25pdr]
    speed_kph: 40
    origin: reference
    source: Spring 1944
    note: The front and sides are the fighting compartment's.
    armour:
      hull: {front: {mm: 19, slope: 25}, side: 13, rear: 38}
  dingo:
    name: Daimler Dingo Scout Car
    aliases: [Daimler Scout Car]
    nation: britain
    kind: armoured car
    year: 1940
    speed_kph: 89
    origin: reference
    source: Wikipedia
    armour:
      hull: {front: 30, side: 12, rear: 12 (estimate)}
    ratings: {ap-ratio: {small_target: true}}  # as every armoured car of 1940 is
  daimler:
    name: Daimler Armoured Car
    aliases: [Daimler Mk I, Daimler Mk II]
    nation: britain
    kind: armoured car
    year: 1941
    guns: [uk-2pdr]
    speed_kph: 80
    origin: reference
    source: Spring 1944
    armour:
      hull: {front: {mm: 14, slope: 39}, side: {mm: 10, slope: 30}, rear: {mm: 14, slope: 23}}
      turret: {front: {mm: 16, slope: 15}, side: {mm: 14, slope: 17}, rear: 10}
  humber-4:
    name: Humber Armoured Car Mk IV
    nation: britain
    kind: armoured car
    year: 1942
    guns: [us-37]
    speed_kph: 80 (reference)
    origin: estimate
    source: Wikipedia
    armour:
      hull: {front: {mm: 15 (reference), slope: 30}, side: {mm: 10, slope: 20}, rear: 10}
      turret: {front: 15 (reference), side: {mm: 15, slope: 15}, rear: 15}
  marmon-herrington:
    name: Marmon-Herrington Mk II
    nation: britain
    kind: armoured car
    year: 1941
    guns: [boys]
    speed_kph: 80
    origin: estimate
    armour:
      hull: {front: {mm: 12, slope: 30}, side: {mm: 6, slope: 20}, rear: 6}
      turret: {front: 12, side: 6, rear: 6}
  aec-2:
    name: AEC Armoured Car Mk II
    nation: britain
    kind: armoured car
    year: 1943
    guns: [uk-6pdr]
    big_turret: true
    speed_kph: 66
    origin: reference
    source: Spring 1944
    armour:
      hull: {front: {mm: 17, slope: 58}, side: 25, rear: {mm: 14, slope: 10}}
      turret: {front: 31, side: 25, rear: 20}
  staghound:
    name: T17E1 Staghound
    nation: britain
    kind: armoured car
    year: 1943
    guns: [us-37]
    speed_kph: 89
    origin: reference
    source: Spring 1944
    note: The plates are those of the anti-aircraft T17E2.
    armour:
      hull: {front: {mm: 22, slope: 47}, side: {mm: 19, slope: 12}, rear: {mm: 9, slope: 28}}
      turret: {front: {mm: 32, slope: 42}, side: 32, rear: 32}
  universal-carrier:
    name: Universal Carrier
    aliases: [Bren Carrier]
    nation: britain
    kind: carrier
    year: 1940
    speed_kph: 48
    origin: reference
    source: Spring 1944
    note: The plates are those of the Wasp.
    armour:
      hull: {front: 10, side: 8, rear: 8}
