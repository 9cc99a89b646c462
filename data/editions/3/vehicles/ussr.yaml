format: 1
edition: 3

vehicles:
  t-38:
    name: T-38
    nation: ussr
    kind: tank
    year: 1936
    speed_kph: 40
    origin: estimate
    armour:
      hull: {front: 9, side: 9, rear: 9}
      turret: {front: 9, side: 9, rear: 9}
  t-40:
    name: T-40
    nation: ussr
    kind: tank
    year: 1940
    speed_kph: 45
    origin: reference
    source: Quartermaster Section
    note: It had a heavy machine gun. Other sources give plates of up to 14 mm.
    armour:
      hull: {front: 9, side: 9, rear: 9}
      turret: {front: 10, side: 10, rear: 10}
  t-26:
    name: T-26
    aliases: [T-26 Model 1933, T-26B]
    nation: ussr
    kind: tank
    year: 1933
    guns: [su-45-l46]
    speed_kph: 30 (estimate)
    origin: reference
    source: War Thunder wiki
    armour:
      hull: {front: {mm: 15, slope: 22}, side: 15, rear: 15}
      turret: {front: {mm: 15, slope: 14, rounded: true}, side: {mm: 15, slope: 18}, rear: {mm: 15, slope: 17}}
  bt-5:
    name: BT-5
    nation: ussr
    kind: tank
    year: 1933
    guns: [su-45-l46]
    speed_kph: 52 (estimate)
    origin: reference
    source: War Thunder; Darkest Hour
    note: The turret is that of the BT-7.
    armour:
      hull: {front: {mm: 13, slope: 18}, side: 15, rear: 13}
      turret: {front: {mm: 15, rounded: true}, side: 15, rear: 15}
  bt-7:
    name: BT-7
    aliases: [BT-7 Model 1937, BT-7 Model 1935]
    nation: ussr
    kind: tank
    year: 1935
    guns: [su-45-l46]
    speed_kph: 53 (estimate)
    origin: reference
    source: Darkest Hour
    armour:
      hull: {front: {mm: 20, slope: 18}, side: 15, rear: {mm: 13, slope: 10}}
      turret: {front: {mm: 15, slope: 12, rounded: true}, side: {mm: 15, slope: 12}, rear: {mm: 13, slope: 15}}
  bt-7a:
    name: BT-7A
    based_on: bt-7
    year: 1937
    guns: [su-76-kt28]
    big_turret: true
    origin: reference
    note: The plates are those of the BT-7.
  t-28:
    name: T-28
    aliases: [T-28 Model 1934]
    nation: ussr
    kind: tank
    year: 1933
    guns: [su-76-kt28]
    speed_kph: 40 (estimate)
    origin: reference
    source: War Thunder
    armour:
      hull: {front: 30, side: 20, rear: 20}
      turret: {front: 20, side: 20, rear: 20}
  t-28-1938:
    name: T-28 Model 1938
    based_on: t-28
    year: 1938
    guns: [su-76-l10]
    origin: reference
  t-35:
    name: T-35
    nation: ussr
    kind: tank
    year: 1935
    guns: [su-76-kt28, su-45-l46]
    speed_kph: 30 (estimate)
    origin: reference
    source: War Thunder
    armour:
      hull: {front: 30, side: 20, rear: 20}
      turret: {front: 20, side: 20, rear: 30}
  t-50:
    name: T-50
    nation: ussr
    kind: tank
    year: 1941
    guns: [su-45-l46]
    speed_kph: 60 (estimate)
    origin: reference
    source: War Thunder
    armour:
      hull: {front: {mm: 40, slope: 50 (estimate)}, side: {mm: 40, slope: 40 (estimate)}, rear: 25}
      turret: {front: {mm: 40, rounded: true}, side: {mm: 40, slope: 20 (estimate)}, rear: 15}
  t-60:
    name: T-60
    nation: ussr
    kind: tank
    year: 1941
    guns: [su-20]
    speed_kph: 44 (estimate)
    origin: reference
    source: Darkest Hour
    armour:
      hull: {front: {mm: 35, slope: 21}, side: 15, rear: {mm: 25, slope: 27}}
      turret: {front: {mm: 25, slope: 25}, side: {mm: 25, slope: 25}, rear: {mm: 25, slope: 24}}
  t-70:
    name: T-70
    aliases: [T-70M]
    nation: ussr
    kind: tank
    year: 1942
    guns: [su-45-l46]
    speed_kph: 45
    origin: reference
    source: War Thunder; Spring 1944
    armour:
      hull: {front: {mm: 35, slope: 62}, side: 15, rear: {mm: 25, slope: 42}}
      turret: {front: {mm: 50, rounded: true}, side: {mm: 35, slope: 23 (estimate)}, rear: 35}
  t-34-1940:
    name: T-34/76 Model 1940
    based_on: t-34-1941
    year: 1940
    guns: [su-76-l11]
    origin: reference
  t-34-1941:
    name: T-34/76 Model 1941
    nation: ussr
    kind: tank
    year: 1941
    guns: [su-76-tank]
    speed_kph: 53 (estimate)
    origin: reference
    source: Darkest Hour; War Thunder
    armour:
      hull: {front: {mm: 45, slope: 60}, side: {mm: 45, slope: 40}, rear: {mm: 40, slope: 48}}
      turret: {front: {mm: 45, slope: 8, rounded: true}, side: {mm: 45, slope: 30}, rear: {mm: 45, slope: 30}}
  t-34-1942:
    name: T-34/76 Model 1942
    based_on: t-34-76
    year: 1942
    origin: reference
  t-34-76:
    name: T-34/76
    aliases: [T-34 Model 1943, T-34/76 Model 1943]
    nation: ussr
    kind: tank
    year: 1942
    guns: [su-76-tank]
    speed_kph: 53 (estimate)
    origin: reference
    source: Darkest Hour
    armour:
      hull: {front: {mm: 45, slope: 60}, side: {mm: 45, slope: 40}, rear: {mm: 45, slope: 48}}
      turret: {front: {mm: 53, slope: 30, rounded: true}, side: {mm: 53, slope: 25}, rear: {mm: 53, slope: 20}}
  t-34-57:
    name: T-34/57
    based_on: t-34-1941
    year: 1941
    guns: [su-57]
    origin: reference
  t-34-85:
    name: T-34/85
    nation: ussr
    kind: tank
    year: 1944
    guns: [su-85-l52]
    big_turret: true
    speed_kph: 53 (estimate)
    origin: reference
    source: Darkest Hour; War Thunder
    armour:
      hull: {front: {mm: 45, slope: 60}, side: {mm: 45, slope: 40}, rear: {mm: 45, slope: 48}}
      turret: {front: {mm: 90, rounded: true}, side: {mm: 75, slope: 18}, rear: {mm: 52, slope: 10}}
  t-44:
    name: T-44
    nation: ussr
    kind: tank
    year: 1945
    guns: [su-85-l52]
    big_turret: true
    speed_kph: 53 (estimate)
    origin: reference
    source: War Thunder wiki
    note: It was issued, and did not fight.
    armour:
      hull: {front: {mm: 90, slope: 62}, side: 75, rear: {mm: 45, slope: 17}}
      turret: {front: {mm: 120, rounded: true}, side: {mm: 90, slope: 18}, rear: {mm: 75, slope: 12}}
  kv-1-1939:
    name: KV-1 Model 1939
    nation: ussr
    kind: tank
    year: 1939
    guns: [su-76-l11]
    speed_kph: 35 (estimate)
    origin: reference
    source: War Thunder; Darkest Hour
    armour:
      hull: {front: {mm: 75, slope: 30}, side: 75, rear: 70}
      turret: {front: {mm: 75, slope: 20, rounded: true}, side: {mm: 75, slope: 15}, rear: {mm: 75, slope: 15}}
  kv-1-1940:
    name: KV-1 Model 1940
    based_on: kv-1-1939
    year: 1941
    guns: [su-76-f32]
    origin: reference
  kv-1e:
    name: KV-1E
    aliases: [KV-1 Ekranami]
    nation: ussr
    kind: tank
    year: 1941
    guns: [su-76-f32]
    speed_kph: 30 (estimate)
    origin: reference
    source: Darkest Hour
    armour:
      hull: {front: {mm: 100, slope: 30}, side: 75, rear: 70}
      turret: {front: {mm: 93, slope: 20, rounded: true}, side: {mm: 105, slope: 15}, rear: {mm: 75, slope: 15}}
  kv-1:
    name: KV-1 Model 1942
    aliases: [KV-1 Model 1941]
    nation: ussr
    kind: tank
    year: 1941
    guns: [su-76-tank]
    speed_kph: 30 (estimate)
    origin: reference
    source: War Thunder wiki; Darkest Hour
    note: The hull front is 75 + 25 mm. The turret is the welded one; later ones had thicker sides.
    armour:
      hull: {front: {mm: 100, slope: 30}, side: 75, rear: 70}
      turret: {front: {mm: 90, slope: 15, rounded: true}, side: {mm: 75, slope: 15}, rear: {mm: 75, slope: 15}}
  kv-1s:
    name: KV-1S
    nation: ussr
    kind: tank
    year: 1942
    guns: [su-76-tank]
    speed_kph: 43 (estimate)
    origin: reference
    source: Darkest Hour
    armour:
      hull: {front: {mm: 75, slope: 30}, side: 60, rear: 60}
      turret: {front: {mm: 82, slope: 5, rounded: true}, side: {mm: 75, slope: 15}, rear: {mm: 75, slope: 15}}
  kv-85:
    name: KV-85
    based_on: kv-1s
    year: 1943
    guns: [su-85-l52]
    big_turret: true
    speed_kph: 40 (estimate)
    origin: reference
    source: Darkest Hour; War Thunder
    armour:
      turret: {front: {mm: 100, rounded: true, slope: 0}, side: 100, rear: 100}
  kv-2:
    name: KV-2
    nation: ussr
    kind: tank
    year: 1940
    guns: [su-152-how]
    big_turret: true
    speed_kph: 26 (estimate)
    origin: reference
    source: War Thunder; Darkest Hour
    armour:
      hull: {front: {mm: 75, slope: 30}, side: 75, rear: 70}
      turret: {front: 75, side: 75, rear: 75}
  is-1:
    name: IS-1
    aliases: [IS-85, JS-1]
    based_on: is-2-1943
    year: 1943
    guns: [su-85-l52]
    origin: reference
  is-2-1943:
    name: IS-2 Model 1943
    based_on: is-2
    year: 1944
    origin: reference
    note: The stepped nose.
    armour:
      hull: {front: {mm: 120, slope: 30}}
  is-2:
    name: IS-2 Model 1944
    aliases: [JS-2, Stalin, IS-2m]
    nation: ussr
    kind: tank
    year: 1944
    guns: [su-122-l43]
    big_turret: true
    speed_kph: 37 (estimate)
    origin: reference
    source: Darkest Hour
    armour:
      hull: {front: {mm: 100, slope: 60}, side: {mm: 90, slope: 15}, rear: {mm: 60, slope: 49}}
      turret: {front: {mm: 100, slope: 10, rounded: true}, side: {mm: 90, slope: 20}, rear: {mm: 90, slope: 30}}
  is-3:
    name: IS-3
    aliases: [JS-3]
    nation: ussr
    kind: tank
    year: 1945
    guns: [su-122-l43]
    big_turret: true
    speed_kph: 40 (estimate)
    origin: reference
    source: War Thunder wiki
    note: It came too late to fight. The cast turret varies greatly in thickness and slope.
    armour:
      hull: {front: {mm: 110, slope: 55}, side: 90, rear: {mm: 60, slope: 47}}
      turret: {front: {mm: 250, rounded: true}, side: {mm: 130, slope: 33}, rear: {mm: 70, slope: 22}}
  zis-30:
    name: ZiS-30
    based_on: komsomolets
    kind: tank destroyer
    year: 1941
    guns: [su-57]
    speed_kph: 40 (estimate)
    origin: reference
  t48:
    name: SU-57
    aliases: [T48 GMC]
    based_on: m3-half-track
    nation: ussr
    kind: tank destroyer
    year: 1943
    guns: [us-57]
    origin: reference
    note: An American half-track, sent by Lend-Lease.
  su-76:
    name: SU-76M
    nation: ussr
    kind: self-propelled gun
    year: 1943
    guns: [su-76-field]
    speed_kph: 45 (estimate)
    origin: reference
    source: Darkest Hour
    note: The front is the casemate.
    armour:
      hull: {front: {mm: 25, slope: 20}, side: 15, rear: 15}
  su-85:
    name: SU-85
    nation: ussr
    kind: tank destroyer
    year: 1943
    guns: [su-85-l52]
    speed_kph: 55
    origin: reference
    source: Spring 1944
    armour:
      hull: {front: {mm: 45, slope: 49}, side: {mm: 45, slope: 18}, rear: {mm: 45, slope: 48}}
  su-85m:
    name: SU-85M
    based_on: su-100
    year: 1944
    guns: [su-85-l52]
    origin: reference
  su-100:
    name: SU-100
    nation: ussr
    kind: tank destroyer
    year: 1944
    guns: [su-100-l54]
    speed_kph: 48
    origin: reference
    source: Spring 1944
    armour:
      hull: {front: {mm: 75, slope: 49}, side: {mm: 45, slope: 18}, rear: {mm: 45, slope: 48}}
  su-122:
    name: SU-122
    based_on: su-85
    kind: assault gun
    year: 1942
    guns: [su-122-how]
    speed_kph: 55 (estimate)
    origin: reference
    source: War Thunder; Spring 1944
    note: The slopes are those of the SU-85, which was built from it.
  su-152:
    name: SU-152
    aliases: [Zveroboy]
    nation: ussr
    kind: assault gun
    year: 1943
    guns: [su-152-l29]
    speed_kph: 43
    origin: reference
    source: War Thunder wiki
    armour:
      hull: {front: {mm: 75, slope: 30}, side: {mm: 60, slope: 25}, rear: {mm: 60, slope: 11}}
  isu-122:
    name: ISU-122
    aliases: [JSU-122]
    based_on: isu-152
    kind: tank destroyer
    year: 1944
    guns: [su-122-l43]
    origin: reference
  isu-152:
    name: ISU-152
    aliases: [JSU-152]
    nation: ussr
    kind: assault gun
    year: 1943
    guns: [su-152-l29]
    speed_kph: 37 (estimate)
    origin: reference
    source: Darkest Hour
    armour:
      hull: {front: {mm: 90, slope: 30}, side: {mm: 75, slope: 15}, rear: 60}
  ba-10:
    name: BA-10
    aliases: [BA-10M]
    nation: ussr
    kind: armoured car
    year: 1938
    guns: [su-45-l46]
    speed_kph: 53
    origin: estimate
    armour:
      hull: {front: {mm: 10, slope: 30}, side: 10, rear: 10}
      turret: {front: {mm: 10, slope: 15}, side: {mm: 10, slope: 15}, rear: {mm: 10, slope: 15}}
  ba-20:
    name: BA-20
    nation: ussr
    kind: armoured car
    year: 1936
    speed_kph: 85
    origin: estimate
    armour:
      hull: {front: {mm: 6, slope: 30}, side: 6, rear: 4}
      turret: {front: {mm: 6, slope: 20}, side: {mm: 6, slope: 20}, rear: {mm: 6, slope: 20}}
  ba-64:
    name: BA-64B
    nation: ussr
    kind: armoured car
    year: 1943
    speed_kph: 80 (estimate)
    origin: reference
    source: Darkest Hour
    armour:
      hull: {front: {mm: 15, slope: 40}, side: {mm: 9, slope: 30}, rear: {mm: 9, slope: 30}}
  komsomolets:
    name: T-20 Komsomolets
    nation: ussr
    kind: carrier
    year: 1937
    speed_kph: 50 (estimate)
    origin: reference
    source: War Thunder
    note: The hull is that of the ZiS-30.
    armour:
      hull: {front: 10, side: 7, rear: 7}
