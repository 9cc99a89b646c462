# TANKS!, by Alan Abbey for Armourfast.
format: 1

tables:
  tanks:
    origin: house
    metres_per_edge: 200  # a long edge of the box top
    hits_near: 3  # up to half the range
    hits_far: 4
    modifiers:  # on the number needed to hit
      {woods: 1, hull-down: 1, target-moved: 1, first-shot: 1,
       firer-full-move: 2, firer-stationary: -1, green: 1, veteran: -1}
    small_mark: 2  # likewise, for any round but HE at a gun
    blast: {vehicle: 9}  # the dice of HE at a soft target
    he_carries: true  # a bare gun's HE has the range of its shot
    special_shot: [apcr, apds]  # so have these, unless one is its first round
    side_armour: false
    side_armour_dice: 1
    damage: false
    hits_to_destroy: 2

    # Deriving ratings.
    rated_at_m: 500
    fire: {0: 1, 25: 2, 50: 3, 90: 4, 130: 5, 180: 6, 245: 7, 320: 8, 400: 9}  # from penetration + front armour
    gun_lead_mm: 150  # a vehicle's penetration counts for no more than its armour and this
    bare_gun_mm: 30  # the armour that a gun with no vehicle is rated as having
    move: 5
    move_for_speed: {0: -3, 10: -2, 20: -1, 30: 0, 38: 1, 46: 2, 60: 3, 80: 4}  # from km/h: added to the move
