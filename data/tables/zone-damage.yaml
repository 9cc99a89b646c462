# Wally Simon's zones and damage points, PW Review, July 2001.
format: 1

tables:
  zone-damage:
    origin: printed
    metres_per_inch: 25 (house)
    chance: {heavy: 70, medium: 60 (house), light: 50 (house), infantry: 50 (house)}
    range_step: 10  # inches
    loss_per_step: 10
    modifiers:  # on the chance
      {origin: house, hull-down: -25, woods: -15, target-moved: -5, first-shot: -5,
       firer-full-move: -20, firer-stationary: 20, green: -20, veteran: 20}
    small_mark: -30 (house)  # likewise, for any round but HE at a gun
    blast: {origin: house, vehicle: heavy, gun: medium}  # the weight of HE at a soft target
    defence:  # Chart 3; the side serves for the rear
      heavy: {front: 0, side: 10}
      medium: {front: 10, side: 15}
      light: {front: 15, side: 20}
      infantry: {front: 5, side: 10, origin: house}
    damage:  # Chart 4, firer by target
      heavy: {heavy: 15, medium: 20, light: 25, infantry: 20 (house)}
      medium: {heavy: 10, medium: 15, light: 20, infantry: 15 (house)}
      light: {heavy: 5, medium: 10, light: 15, infantry: 10 (house)}
      infantry: {heavy: 5, medium: 10, light: 15, infantry: 15, origin: house}
    zone3_bonus: 10  # the author later used 30
    damage_points: {heavy: 150, medium: 125, light: 100, infantry: 150}  # Chart 1
    morale: {base: 80, points_per_box: 30, loss_per_box: 5}
    infantry_range: {at_infantry: 20, at_tanks: 5}

    # Deriving ratings. Each band runs from its key.
    rated_at_m: 500 (house)
    gun_weight: {origin: house, 0: light, 65: medium, 140: heavy}  # penetration, mm
    heavy_calibre_mm: 145 (house)  # a 15 cm shell is heavy, however little it pierces
    armour_weight: {origin: house, 0: light, 40: medium, 92: heavy}  # front armour, mm
    # Give these bands, of armour_counts x front armour + penetration, for one weight a vehicle.
    vehicle_weight: null
    armour_counts: 2 (house)
