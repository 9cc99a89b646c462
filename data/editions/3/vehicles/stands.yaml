# The generic stands of the PW Review article, for zone-damage. Other systems refuse them.
format: 1
edition: 3

vehicles:
  heavy-tank:
    name: Heavy tank
    kind: tank
    origin: printed
    stand: heavy
  medium-tank:
    name: Medium tank
    kind: tank
    origin: printed
    stand: medium
  light-tank:
    name: Light tank
    kind: tank
    origin: printed
    stand: light
  infantry:
    name: Infantry
    kind: infantry
    origin: printed
    stand: infantry
