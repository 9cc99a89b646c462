# The 2d6 armour rule for Crossfire (balagan.info).
format: 1

tables:
  crossfire:
    origin: printed
    always_misses: 2
    always_destroys: 12
    modifiers:  # on GUN + ARM
      {veteran: -1, green: 1, firer-stationary: -1, target-fast: 1,
       hull-down: 2 (house), woods: 1 (house), target-moved: 1 (house), first-shot: 1 (house),
       firer-full-move: 1 (house)}
    in_place_of: {target-fast: target-moved}  # so that a fast target keeps its printed +1
    blast: {vehicle: 4 (house)}  # the GUN of HE at a soft target
    gun_at_a_gun: 10 (house)  # for any round but HE
    # Where a vehicle's gun has this GUN, it is shown with this origin.
    on_vehicles: {kv-1: 6, panzer-3m: 7, panzer-4h: 6, su-76: 6 (derived), tacam-r-2: 6 (derived)}

    # Deriving ratings. Each band runs from its key.
    rated_at_m: 1000 (house)  # any nearer, and the printed 50 mm pierces more than the printed 76
    adds_calibre: false
    gun: {origin: house, 0: 9, 25: 8, 45: 7, 65: 6, 130: 5, 190: 4}  # penetration, mm
    front_arm: {origin: house, 0: 0, 5: 1, 30: 2, 55: 3, 100: 4}  # mean of hull and turret, mm
    side_arm: {origin: house, 0: 0, 5: 1, 35: 2, 80: 3}
    spaced_mm: 10 (house)
    derives_he: true  # a GUN that is given outright serves the other rounds
