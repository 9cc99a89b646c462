format: 1
edition: 3

vehicles:
  panzer-1:
    name: Panzer I Ausf. B
    aliases: [Panzer I, Panzer I B, PzKw I, Sd.Kfz. 101]
    nation: germany
    kind: tank
    year: 1936
    speed_kph: 40 (estimate)
    origin: reference
    source: War Thunder
    note: The hull is that of the Flakpanzer I.
    armour:
      hull: {front: {mm: 13, slope: 22 (estimate)}, side: 13, rear: 13}
      turret: {front: 13 (estimate), side: 13 (estimate), rear: 13 (estimate)}
  panzer-1a:
    name: Panzer I Ausf. A
    aliases: [Sd.Kfz. 101 Ausf. A]
    based_on: panzer-1
    year: 1934
    speed_kph: 37 (estimate)
    origin: reference
  panzer-2a:
    name: Panzer II Ausf. A
    nation: germany
    kind: tank
    year: 1937
    guns: [de-20-l55]
    speed_kph: 40 (estimate)
    origin: reference
    source: War Thunder
    note: As in Poland, before plates were added.
    armour:
      hull: {front: {mm: 14.5, rounded: true}, side: 14.5, rear: 14.5}
      turret: {front: {mm: 14.5, rounded: true}, side: {mm: 14.5, slope: 22 (estimate)}, rear: 14.5}
  panzer-2b:
    name: Panzer II Ausf. b
    aliases: [Panzer II b, PzKw IIb]
    nation: germany
    kind: tank
    year: 1937
    guns: [de-20-l55]
    speed_kph: 40 (estimate)
    origin: printed
    source: The Courier
    note: The printed front includes plates added in 1940; it was built with about 13 mm.
    armour:
      hull: {front: 31, side: 15, rear: 15 (estimate)}
      turret: {front: 30, side: 17, rear: 15 (estimate)}
  panzer-2c:
    name: Panzer II Ausf. C
    based_on: panzer-2a
    year: 1940
    origin: reference
    note: With the front plates added in 1940, summed.
    armour:
      hull: {front: 34.5}
      turret: {front: {mm: 29, rounded: true}}
  panzer-2f:
    name: Panzer II Ausf. F
    aliases: [Panzer II F]
    nation: germany
    kind: tank
    year: 1941
    guns: [de-20-l55]
    speed_kph: 40 (estimate)
    origin: reference
    source: War Thunder
    armour:
      hull: {front: 35, side: 20, rear: 15}
      turret: {front: {mm: 30, rounded: true}, side: {mm: 15, slope: 22 (estimate)}, rear: 15}
  luchs:
    name: Panzer II Ausf. L Luchs
    aliases: [Sd.Kfz. 123, Lynx]
    nation: germany
    kind: tank
    year: 1943
    guns: [de-20-l55]
    speed_kph: 60
    origin: estimate
    armour:
      hull: {front: 30, side: 20, rear: 20}
      turret: {front: {mm: 30, rounded: true}, side: {mm: 20, slope: 20}, rear: {mm: 20, slope: 20}}
  panzer-35t:
    name: Panzer 35(t)
    aliases: [35(t), PzKw 35(t), LT vz. 35]
    nation: germany
    kind: tank
    year: 1936
    guns: [cz-37]
    speed_kph: 34 (estimate)
    origin: printed
    source: The Courier; War Thunder
    armour:
      hull: {front: 27, side: 16, rear: 16 (reference)}
      turret: {front: 26, side: 16, rear: 15 (estimate)}
  panzer-38t:
    name: Panzer 38(t)
    aliases: [38(t), PzKw 38(t), LT vz. 38, Panzer 38(t) Ausf. A, Panzer 38(t) Ausf. B, Panzer 38(t) Ausf. C, Panzer 38(t) Ausf. D]
    nation: germany
    kind: tank
    year: 1939
    guns: [cz-37]
    speed_kph: 42 (estimate)
    origin: printed
    source: The Courier
    note: The sides of the early marks were 15 mm.
    armour:
      hull: {front: 25, side: 25, rear: 15 (estimate)}
      turret: {front: 25, side: 25, rear: 15 (estimate)}
  panzer-38t-e:
    name: Panzer 38(t) Ausf. E
    aliases: [Panzer 38(t) Ausf. F, Panzer 38(t) Ausf. G]
    nation: germany
    kind: tank
    year: 1940
    guns: [cz-37]
    speed_kph: 42 (estimate)
    origin: reference
    source: War Thunder
    armour:
      hull: {front: 50, side: 30, rear: 15 (estimate)}
      turret: {front: 50, side: 30, rear: 22 (estimate)}
  panzer-3d:
    name: Panzer III Ausf. D
    aliases: [Panzer III D, PzKw IIId]
    nation: germany
    kind: tank
    year: 1938
    guns: [de-37-l45]
    speed_kph: 40 (estimate)
    origin: printed
    source: The Courier
    note: The printed armour is that of the Ausf. E; the D had about 15 mm.
    armour:
      hull: {front: 32, side: 30, rear: 20 (estimate)}
      turret: {front: 32, side: 36, rear: 30 (estimate)}
  panzer-3e:
    name: Panzer III Ausf. E
    nation: germany
    kind: tank
    year: 1939
    guns: [de-37-l45]
    speed_kph: 40 (estimate)
    origin: reference
    source: War Thunder; Darkest Hour
    armour:
      hull: {front: {mm: 30, slope: 9}, side: 30, rear: 20}
      turret: {front: {mm: 30, slope: 12, rounded: true}, side: {mm: 30, slope: 25}, rear: {mm: 30, slope: 12}}
  panzer-3f:
    name: Panzer III Ausf. F
    based_on: panzer-3e
    year: 1939
    origin: reference
    note: As built; many were rearmed like the Ausf. G.
  panzer-3g:
    name: Panzer III Ausf. G
    based_on: panzer-3e
    year: 1940
    guns: [de-50-l42]
    origin: reference
    armour:
      hull: {rear: 30 (estimate)}
  panzer-3h:
    name: Panzer III Ausf. H
    aliases: [Panzer III H]
    based_on: panzer-3g
    year: 1940
    origin: reference
    note: The hull front and rear are 30 + 30 mm.
    armour:
      hull: {front: {mm: 60 (estimate), slope: 9}, rear: 60 (estimate)}
  panzer-3j:
    name: Panzer III Ausf. J
    aliases: [Panzer III J]
    nation: germany
    kind: tank
    year: 1941
    guns: [de-50-l42]
    speed_kph: 40
    origin: reference
    source: Darkest Hour; Spring 1944
    armour:
      hull: {front: {mm: 50, slope: 9}, side: 30, rear: {mm: 50, slope: 17}}
      turret: {front: {mm: 50, slope: 12, rounded: true}, side: {mm: 30, slope: 25}, rear: {mm: 30, slope: 12}}
  panzer-3j-l60:
    name: Panzer III Ausf. J (L/60)
    aliases: [Panzer III Ausf. J1, Mark III Special]
    based_on: panzer-3j
    year: 1942
    guns: [de-50-l60]
    origin: reference
  panzer-3l:
    name: Panzer III Ausf. L
    based_on: panzer-3m
    year: 1942
    origin: reference
  panzer-3m:
    name: Panzer III Ausf. M
    aliases: [Panzer III M]
    nation: germany
    kind: tank
    year: 1942
    guns: [de-50-l60]
    speed_kph: 40
    origin: reference
    source: Darkest Hour; Spring 1944
    note: The hull front is 50 + 20 mm.
    armour:
      hull: {front: {mm: 70, slope: 9}, side: 30, rear: {mm: 50, slope: 17}}
      turret: {front: {mm: 57, slope: 12}, side: {mm: 30, slope: 25}, rear: {mm: 30, slope: 12}}
  panzer-3n:
    name: Panzer III Ausf. N
    aliases: [Panzer III N]
    based_on: panzer-3m
    year: 1942
    guns: [de-75-l24]
    origin: reference
  panzer-4a:
    name: Panzer IV Ausf. A
    nation: germany
    kind: tank
    year: 1938
    guns: [de-75-l24]
    speed_kph: 31 (estimate)
    origin: reference
    source: Oupsmodel
    armour:
      hull: {front: 14.5, side: 14.5, rear: 14.5}
      turret: {front: 16, side: 14.5, rear: 14.5}
  panzer-4c:
    name: Panzer IV Ausf. C
    aliases: [Panzer IV Ausf. B]
    nation: germany
    kind: tank
    year: 1938
    guns: [de-75-l24]
    speed_kph: 40 (estimate)
    origin: reference
    source: War Thunder; Darkest Hour
    armour:
      hull: {front: {mm: 30, slope: 10}, side: 15, rear: 15 (estimate)}
      turret: {front: {mm: 30, slope: 11, rounded: true}, side: {mm: 15, slope: 26}, rear: {mm: 15, slope: 16}}
  panzer-4d:
    name: Panzer IV Ausf. D
    aliases: [Panzer IV D, PzKw IVd]
    nation: germany
    kind: tank
    year: 1939
    guns: [de-75-l24]
    speed_kph: 40 (estimate)
    origin: printed
    source: The Courier
    armour:
      hull: {front: 32, side: 20, rear: 20 (estimate)}
      turret: {front: 32, side: 24, rear: 20 (estimate)}
  panzer-4e:
    name: Panzer IV Ausf. E
    nation: germany
    kind: tank
    year: 1940
    guns: [de-75-l24]
    speed_kph: 42 (estimate)
    origin: reference
    source: War Thunder; Darkest Hour
    armour:
      hull: {front: {mm: 50, slope: 12}, side: 20, rear: {mm: 20, slope: 12}}
      turret: {front: {mm: 30, slope: 11, rounded: true}, side: {mm: 20, slope: 26}, rear: {mm: 20, slope: 16}}
  panzer-4f1:
    name: Panzer IV Ausf. F1
    aliases: [Panzer IV F1]
    nation: germany
    kind: tank
    year: 1941
    guns: [de-75-l24]
    speed_kph: 42 (estimate)
    origin: reference
    source: Darkest Hour
    armour:
      hull: {front: {mm: 50, slope: 10}, side: 30, rear: {mm: 20, slope: 12}}
      turret: {front: {mm: 50, slope: 11, rounded: true}, side: {mm: 30, slope: 26}, rear: {mm: 30, slope: 16}}
  panzer-4f2:
    name: Panzer IV Ausf. F2
    aliases: [Panzer IV F2, Mark IV Special]
    based_on: panzer-4f1
    year: 1942
    guns: [de-75-l43]
    speed_kph: 40 (estimate)
    origin: reference
  panzer-4g:
    name: Panzer IV Ausf. G
    based_on: panzer-4f2
    year: 1942
    origin: reference
    note: With the added 30 mm plate, which early ones lacked.
    armour:
      hull: {front: {mm: 80, slope: 10}}
  panzer-4h:
    name: Panzer IV Ausf. H
    aliases: [Panzer IV H, PzKw IVh]
    nation: germany
    kind: tank
    year: 1943
    guns: [de-75-l48]
    speed_kph: 38 (estimate)
    origin: reference
    source: War Thunder; Darkest Hour
    armour:
      hull: {front: {mm: 80, slope: 10}, side: {mm: 30, spaced: true}, rear: {mm: 20, slope: 12}}
      turret: {front: {mm: 50, slope: 11, rounded: true}, side: {mm: 30, slope: 26, spaced: true}, rear: {mm: 30, slope: 10}}
  panzer-4j:
    name: Panzer IV Ausf. J
    based_on: panzer-4h
    year: 1944
    origin: reference
  panther-d:
    name: Panther Ausf. D
    aliases: [Panzer V Ausf. D]
    based_on: panther
    year: 1943
    speed_kph: 55 (estimate)
    origin: reference
    armour:
      hull: {side: {mm: 40, slope: 30}}
  panther-a:
    name: Panther Ausf. A
    aliases: [Panzer V Ausf. A]
    based_on: panther
    year: 1943
    origin: reference
    armour:
      hull: {side: {mm: 40, slope: 30}}
  panther:
    name: Panther Ausf. G
    aliases: [Panzer V, Panther G, Panzer V Ausf. G, Sd.Kfz. 171]
    nation: germany
    kind: tank
    year: 1944
    guns: [de-75-l70]
    speed_kph: 46
    origin: reference
    source: War Thunder; Darkest Hour; Spring 1944
    armour:
      hull: {front: {mm: 80, slope: 55}, side: {mm: 50, slope: 30}, rear: {mm: 40, slope: 30}}
      turret: {front: {mm: 100, slope: 9, rounded: true}, side: {mm: 45, slope: 25}, rear: {mm: 45, slope: 25}}
  tiger-1:
    name: Tiger I
    aliases: [Tiger, Tiger E, Panzer VI, Panzer VI Ausf. E, Panzer VI Ausf. H, Sd.Kfz. 181]
    nation: germany
    kind: tank
    year: 1942
    guns: [de-88-l56]
    speed_kph: 45
    origin: reference
    source: War Thunder; Darkest Hour; Spring 1944
    note: The mantlet is thicker in places.
    armour:
      hull: {front: {mm: 102, slope: 9}, side: 82, rear: {mm: 82, slope: 9}}
      turret: {front: 100, side: 82, rear: 82}
  tiger-2:
    name: Tiger II
    aliases: [King Tiger, Königstiger, Royal Tiger, Tiger B, Panzer VI Ausf. B, Sd.Kfz. 182, Tiger II (Henschel turret), Tiger II (H)]
    nation: germany
    kind: tank
    year: 1944
    guns: [de-88-l71]
    big_turret: true
    speed_kph: 38 (estimate)
    origin: reference
    source: Darkest Hour
    armour:
      hull: {front: {mm: 150, slope: 50}, side: {mm: 80, slope: 25}, rear: {mm: 80, slope: 30}}
      turret: {front: {mm: 180, slope: 10}, side: {mm: 80, slope: 21}, rear: {mm: 80, slope: 21}}
  tiger-2-porsche:
    name: Tiger II (Porsche turret)
    aliases: [King Tiger (Porsche turret), Tiger II (P)]
    based_on: tiger-2
    year: 1944
    origin: reference
    source: Darkest Hour; War Thunder
    armour:
      turret: {front: {mm: 100, rounded: true, slope: 0}, side: {mm: 80, slope: 30 (estimate)}, rear: {mm: 80, slope: 30 (estimate)}}
  stug-3a:
    name: StuG III Ausf. A
    nation: germany
    kind: assault gun
    year: 1940
    guns: [de-75-l24]
    speed_kph: 40 (estimate)
    origin: reference
    source: War Thunder; Darkest Hour
    note: The slope is that of the Ausf. B.
    armour:
      hull: {front: {mm: 50, slope: 9}, side: 30, rear: 30}
  stug-3b:
    name: StuG III Ausf. B
    aliases: [StuG III B]
    nation: germany
    kind: assault gun
    year: 1940
    guns: [de-75-l24]
    speed_kph: 40 (estimate)
    origin: reference
    source: War Thunder; Darkest Hour
    armour:
      hull: {front: {mm: 50, slope: 9}, side: 30, rear: 30}
  stug-3d:
    name: StuG III Ausf. D
    aliases: [StuG III Ausf. C, StuG III Ausf. E]
    based_on: stug-3b
    year: 1941
    origin: reference
  stug-3f:
    name: StuG III Ausf. F
    based_on: stug-3b
    year: 1942
    guns: [de-75-l43]
    origin: reference
  stug-3g:
    name: StuG III Ausf. G
    aliases: [StuG, StuG III, StuG III G, Sturmgeschütz, StuG 40 Ausf. G]
    nation: germany
    kind: assault gun
    year: 1942
    guns: [de-75-l48]
    speed_kph: 40
    origin: reference
    source: Darkest Hour; Spring 1944
    armour:
      hull: {front: {mm: 80, slope: 21}, side: 30, rear: {mm: 50, slope: 10}}
  stuh-42:
    name: StuH 42
    aliases: [Sturmhaubitze 42, StuH 42 Ausf. G, Sd.Kfz. 142/2]
    based_on: stug-3g
    year: 1942
    guns: [de-105-stuh]
    origin: reference
  stug-4:
    name: StuG IV
    aliases: [Sd.Kfz. 167]
    nation: germany
    kind: assault gun
    year: 1944
    guns: [de-75-l48]
    speed_kph: 38 (estimate)
    origin: reference
    source: War Thunder; Darkest Hour
    note: The hull is that of the Panzer IV Ausf. H.
    armour:
      hull: {front: {mm: 80, slope: 12}, side: 30, rear: {mm: 20, slope: 12}}
  brummbar:
    name: Sturmpanzer IV Brummbär
    aliases: [Sd.Kfz. 166, Sturmpanzer 43]
    nation: germany
    kind: assault gun
    year: 1943
    guns: [de-150-stuh]
    speed_kph: 40 (estimate)
    origin: reference
    source: War Thunder
    armour:
      hull: {front: {mm: 100, slope: 40 (estimate)}, side: {mm: 50, slope: 15 (estimate)}, rear: 30}
  panzerjager-1:
    name: Panzerjäger I
    aliases: [Panzerjaeger I, PzJg I]
    nation: germany
    kind: tank destroyer
    year: 1940
    guns: [cz-47-l43]
    speed_kph: 40 (estimate)
    origin: printed
    source: The Courier; War Thunder
    armour:
      hull: {front: 15, side: 15, rear: 13 (reference)}
  marder-1:
    name: Marder I
    aliases: [Sd.Kfz. 135]
    nation: germany
    kind: tank destroyer
    year: 1942
    guns: [de-75-pak]
    speed_kph: 34 (reference)
    origin: estimate
    source: Wikipedia
    armour:
      hull: {front: 12 (reference), side: 9, rear: 9}
  marder-2:
    name: Marder II
    aliases: [Sd.Kfz. 131]
    nation: germany
    kind: tank destroyer
    year: 1942
    guns: [de-75-pak]
    speed_kph: 40 (estimate)
    origin: reference
    source: Darkest Hour; War Thunder
    note: The hull is that of the Panzer II Ausf. F and the Wespe.
    armour:
      hull: {front: {mm: 30, slope: 20}, side: 14.5, rear: 15}
  marder-3-139:
    name: Marder III (7.62 cm)
    aliases: [Sd.Kfz. 139]
    nation: germany
    kind: tank destroyer
    year: 1942
    guns: [de-76-pak]
    speed_kph: 42 (estimate)
    origin: reference
    source: War Thunder
    note: The gun shield is 11 mm.
    armour:
      hull: {front: 50, side: 15, rear: 15}
  marder-3h:
    name: Marder III Ausf. H
    aliases: [Sd.Kfz. 138 Ausf. H]
    based_on: marder-3-139
    year: 1942
    guns: [de-75-pak]
    origin: reference
    note: The gun shield is 15 mm.
  marder-3:
    name: Marder III Ausf. M
    aliases: [Marder, Marder III, Sd.Kfz. 138 Ausf. M]
    nation: germany
    kind: tank destroyer
    year: 1943
    guns: [de-75-pak]
    speed_kph: 42 (estimate)
    origin: reference
    source: Darkest Hour
    armour:
      hull: {front: {mm: 15, slope: 30 (estimate)}, side: 15, rear: {mm: 10, slope: 17}}
  nashorn:
    name: Nashorn
    aliases: [Hornisse, Sd.Kfz. 164]
    nation: germany
    kind: tank destroyer
    year: 1943
    guns: [de-88-l71]
    speed_kph: 42 (estimate)
    origin: reference
    source: War Thunder
    note: The fighting compartment is 10 mm.
    armour:
      hull: {front: 30, side: 20, rear: 20}
  hetzer:
    name: Jagdpanzer 38(t) Hetzer
    aliases: [Jagdpanzer 38(t)]
    nation: germany
    kind: tank destroyer
    year: 1944
    guns: [de-75-l48]
    speed_kph: 42 (estimate)
    origin: reference
    source: Darkest Hour
    armour:
      hull: {front: {mm: 60, slope: 60}, side: {mm: 20, slope: 40}, rear: {mm: 20, slope: 15}}
  jagdpanzer-4:
    name: Jagdpanzer IV
    aliases: [Sd.Kfz. 162]
    nation: germany
    kind: tank destroyer
    year: 1944
    guns: [de-75-l48]
    speed_kph: 40 (estimate)
    origin: reference
    source: War Thunder; Darkest Hour
    armour:
      hull: {front: {mm: 60, slope: 50}, side: {mm: 40, slope: 30}, rear: {mm: 20, slope: 12}}
  jagdpanzer-4-70:
    name: Jagdpanzer IV/70
    aliases: [Panzer IV/70, Jagdpanzer IV/70 (V), Panzer IV/70 (V)]
    based_on: jagdpanzer-4
    year: 1944
    guns: [de-75-l70]
    speed_kph: 35 (estimate)
    origin: reference
    armour:
      hull: {front: {mm: 80, slope: 50}}
  jagdpanther:
    name: Jagdpanther
    aliases: [Sd.Kfz. 173, Jagdpanzer V]
    nation: germany
    kind: tank destroyer
    year: 1944
    guns: [de-88-l71]
    speed_kph: 46 (estimate)
    origin: reference
    source: War Thunder; Darkest Hour
    armour:
      hull: {front: {mm: 80, slope: 55}, side: {mm: 50, slope: 30}, rear: {mm: 40, slope: 30}}
  elefant:
    name: Elefant
    aliases: [Ferdinand, Sd.Kfz. 184, Panzerjäger Tiger (P)]
    nation: germany
    kind: tank destroyer
    year: 1943
    guns: [de-88-l71]
    speed_kph: 30 (estimate)
    origin: reference
    source: War Thunder wiki
    armour:
      hull: {front: {mm: 200, slope: 20}, side: 80, rear: {mm: 80, slope: 20}}
  jagdtiger:
    name: Jagdtiger
    aliases: [Sd.Kfz. 186, Jagdpanzer VI]
    nation: germany
    kind: tank destroyer
    year: 1944
    guns: [de-128-l55]
    speed_kph: 35 (estimate)
    origin: reference
    source: Darkest Hour
    note: The front is the glacis; the casemate is 250 mm.
    armour:
      hull: {front: {mm: 150, slope: 50}, side: {mm: 80, slope: 25}, rear: {mm: 80, slope: 30}}
  bison:
    name: Sturmpanzer I Bison
    nation: germany
    kind: self-propelled gun
    year: 1940
    guns: [de-150-sig]
    speed_kph: 35 (estimate)
    origin: reference
    source: War Thunder
    note: The hull is that of the Panzer I.
    armour:
      hull: {front: 13, side: 13, rear: 13}
  sturmpanzer-2:
    name: Sturmpanzer II
    aliases: [Bison II]
    nation: germany
    kind: self-propelled gun
    year: 1942
    guns: [de-150-sig]
    speed_kph: 40 (estimate)
    origin: reference
    source: War Thunder
    note: The plates are the hull's; the gun's shield was 14.5 mm.
    armour:
      hull: {front: 20, side: 14.5, rear: 15}
  grille:
    name: Grille Ausf. H
    aliases: [Sd.Kfz. 138/1]
    based_on: marder-3-139
    kind: self-propelled gun
    year: 1943
    guns: [de-150-sig]
    speed_kph: 35 (estimate)
    origin: reference
    note: The hull is that of the Marder III Ausf. H.
  wespe:
    name: Wespe
    aliases: [Sd.Kfz. 124]
    nation: germany
    kind: self-propelled gun
    year: 1943
    guns: [de-105-how]
    speed_kph: 40
    origin: reference
    source: Darkest Hour; Spring 1944
    note: The fighting compartment is 10 mm.
    armour:
      hull: {front: {mm: 30, slope: 20}, side: 14.5, rear: 15}
  hummel:
    name: Hummel
    aliases: [Sd.Kfz. 165]
    based_on: nashorn
    kind: self-propelled gun
    year: 1943
    guns: [de-150-how]
    speed_kph: 42
    origin: reference
    source: War Thunder; Wikipedia
    note: The hull is that of the Nashorn.
  flakpanzer-38t:
    name: Flakpanzer 38(t)
    aliases: [Sd.Kfz. 140]
    nation: germany
    kind: self-propelled gun
    year: 1944
    guns: [de-20-l55]
    speed_kph: 42 (estimate)
    origin: reference
    source: War Thunder
    armour:
      hull: {front: 20, side: 15, rear: 10}
  wirbelwind:
    name: Flakpanzer IV Wirbelwind
    nation: germany
    kind: self-propelled gun
    year: 1944
    guns: [de-20-flakvierling]
    big_turret: true
    speed_kph: 38 (estimate)
    origin: reference
    source: Darkest Hour
    armour:
      hull: {front: {mm: 80, slope: 10}, side: 30, rear: {mm: 20, slope: 12}}
      turret: {front: {mm: 16, slope: 20}, side: {mm: 16, slope: 20}, rear: 16}
  ostwind:
    name: Flakpanzer IV Ostwind
    based_on: wirbelwind
    year: 1944
    guns: [de-37-flak]
    origin: reference
    source: Darkest Hour; War Thunder
    armour:
      turret: {front: {mm: 25, slope: 30 (estimate)}, side: {mm: 25, slope: 30 (estimate)}, rear: {mm: 25, slope: 30 (estimate)}}
  sdkfz-221:
    name: Sd.Kfz. 221
    aliases: [PSW 221]
    based_on: sdkfz-222
    year: 1935
    guns: []
    origin: reference
    note: The plates are those of the 222.
  sdkfz-222:
    name: Sd.Kfz. 222
    aliases: [PSW 222]
    nation: germany
    kind: armoured car
    year: 1936
    guns: [de-20-l55]
    speed_kph: 80
    origin: reference
    source: War Thunder wiki
    armour:
      hull: {front: {mm: 14.5, slope: 33}, side: {mm: 8, slope: 35}, rear: {mm: 8, slope: 39}}
      turret: {front: {mm: 8, slope: 33}, side: {mm: 8, slope: 35}, rear: {mm: 8, slope: 35}}
  sdkfz-231:
    name: Sd.Kfz. 231 (8-Rad)
    aliases: [Sd.Kfz. 232 (8-Rad), PSW 231 (8-Rad)]
    nation: germany
    kind: armoured car
    year: 1937
    guns: [de-20-l55]
    speed_kph: 85
    origin: reference
    source: Roden; Wikipedia
    armour:
      hull: {front: {mm: 14.5, slope: 30 (estimate)}, side: {mm: 8, slope: 35 (estimate)}, rear: {mm: 8, slope: 30 (estimate)}}
      turret: {front: {mm: 14.5, slope: 25 (estimate)}, side: {mm: 8, slope: 30 (estimate)}, rear: {mm: 8, slope: 30 (estimate)}}
  sdkfz-233:
    name: Sd.Kfz. 233
    based_on: sdkfz-231
    year: 1942
    guns: [de-75-l24]
    note: The hull is that of the Sd.Kfz. 231.
    armour:
      turret: null
  sdkfz-234-1:
    name: Sd.Kfz. 234/1
    based_on: puma
    year: 1944
    guns: [de-20-l55]
    origin: reference
    armour:
      turret: {front: {mm: 30, slope: 30}, side: {mm: 8, slope: 30}, rear: {mm: 8, slope: 30}}
  puma:
    name: Sd.Kfz. 234/2 Puma
    aliases: [Sd.Kfz. 234/2, PSW 234/2]
    nation: germany
    kind: armoured car
    year: 1944
    guns: [de-50-l60]
    speed_kph: 80 (estimate)
    origin: reference
    source: Darkest Hour; War Thunder
    armour:
      hull: {front: {mm: 30, slope: 37}, side: {mm: 8, slope: 30}, rear: {mm: 10, slope: 24}}
      turret: {front: {mm: 30, slope: 40}, side: {mm: 10, slope: 25}, rear: {mm: 10, slope: 25}}
  sdkfz-234-3:
    name: Sd.Kfz. 234/3
    based_on: puma
    year: 1944
    guns: [de-75-l24]
    origin: reference
    armour:
      turret: null
  sdkfz-234-4:
    name: Sd.Kfz. 234/4
    aliases: [Pakwagen]
    based_on: puma
    year: 1944
    guns: [de-75-pak]
    origin: reference
    armour:
      turret: null
  sdkfz-250:
    name: Sd.Kfz. 250
    aliases: [Sd.Kfz. 250/1]
    nation: germany
    kind: half-track
    year: 1941
    speed_kph: 76
    origin: reference
    source: Spring 1944
    armour:
      hull: {front: {mm: 15, slope: 20}, side: {mm: 8, slope: 30}, rear: {mm: 10, slope: 20}}
  sdkfz-250-9:
    name: Sd.Kfz. 250/9
    based_on: sdkfz-250
    year: 1943
    guns: [de-20-l55]
    origin: reference
    source: Spring 1944; War Thunder wiki
    note: The turret is that of the Sd.Kfz. 222.
    armour:
      turret: {front: {mm: 8, slope: 33}, side: {mm: 8, slope: 35}, rear: {mm: 8, slope: 35}}
  sdkfz-250-10:
    name: Sd.Kfz. 250/10
    based_on: sdkfz-250
    year: 1941
    guns: [de-37-pak]
    origin: reference
  half-track:
    name: Sd.Kfz. 251 half-track
    aliases: [Sd.Kfz. 251, Hanomag, Sd.Kfz. 251/1, SPW 251/1, Sd.Kfz. 251/1 Ausf. C, Sd.Kfz. 251/1 Ausf. D]
    nation: germany
    kind: half-track
    year: 1939
    speed_kph: 52
    origin: reference
    source: War Thunder; Spring 1944
    armour:
      hull: {front: {mm: 14.5, slope: 18}, side: {mm: 8, slope: 35}, rear: {mm: 8, slope: 30}}
  sdkfz-251-9:
    name: Sd.Kfz. 251/9 Stummel
    based_on: half-track
    year: 1942
    guns: [de-75-l24]
    origin: reference
  sdkfz-251-10:
    name: Sd.Kfz. 251/10
    aliases: [SPW 251/10]
    based_on: half-track
    year: 1940
    guns: [de-37-pak]
    origin: reference
  sdkfz-251-22:
    name: Sd.Kfz. 251/22
    based_on: half-track
    year: 1944
    guns: [de-75-pak]
    origin: reference
  lorry:
    name: Lorry
    aliases: [Truck, Opel Blitz, Soft-skin]
    nation: germany
    kind: soft
    year: 1939
    speed_kph: 80
    origin: estimate
    armour:
      hull: {front: 0, side: 0, rear: 0}
