# Spearhead, as PW Review (July 2001) describes it.
format: 1

tables:
  spearhead:
    origin: printed
    metres_per_inch: 91.44 (house)  # 100 yards
    always_misses: 1
    suppresses_on: 4
    destroys_on: 6
    suppressions_to_destroy: 2
    modifiers:  # on the die
      {origin: house, hull-down: -2, woods: -1, target-moved: -1, first-shot: -1,
       firer-full-move: -1, firer-stationary: 1, green: -1, veteran: 1}
    rally_on: null  # house: the d6 at or over which a suppressed unit recovers between turns
    blast: {vehicle: 11 (house)}  # the attack of HE at a soft target
    attack_at_a_gun: -1 (house)  # for any round but HE

    # Deriving ratings. Each band runs from its key, in mm, and from 45 mm is about a quarter above the last.
    rated_at_m: 500 (house)
    attack: &bands {origin: house, 0: 0, 10: 1, 20: 2, 30: 3, 45: 4, 60: 5, 75: 6, 100: 7, 120: 8, 150: 9, 185: 10, 230: 11}
    defence: *bands
