# The 2d6 armour rule for Crossfire (balagan.info).
format: 1

tables:
  crossfire:
    origin: printed
    always_misses: 2
    always_destroys: 12
    modifiers: {veteran: -1, green: 1, firer-stationary: -1, target-fast: 1}  # on GUN + ARM
    blast: {vehicle: 4 (house)}  # the GUN of HE at a soft target
    gun_at_a_gun: 10 (house)  # for any round but HE
    # Where a vehicle's gun has this GUN, it is shown with this origin.
    on_vehicles: {kv-1: 6, panzer-3m: 7, panzer-4h: 6, su-76: 6 (derived), tacam-r-2: 6 (derived)}

    # Deriving ratings. Each band runs from its key.
    rated_at_m: 500 (house)
    gun: {origin: house, 0: 9, 65: 8, 105: 7, 145: 6, 215: 5, 270: 4}  # penetration + calibre
    front_arm: {origin: house, 0: 0, 5: 1, 30: 2, 55: 3, 100: 4}  # mean of hull and turret, mm
    side_arm: {origin: house, 0: 0, 5: 1, 35: 2, 80: 3}
    spaced_mm: 10 (house)
    derives_he: true  # a GUN that is given outright serves the other rounds
