# Command Decision, as PW Review (July 2001) describes it.
format: 1

tables:
  command-decision:
    origin: house
    metres_per_inch: 45.72  # 50 yards
    hits_to_destroy: 2 (printed)  # the article says 2 or 3
    modifiers:  # on the number to roll at or under
      {hull-down: -3, woods: -2, target-moved: -1, first-shot: -1,
       firer-full-move: -3, firer-stationary: 2, green: -2, veteran: 2}
    blast: {vehicle: 10, gun: 10}  # the penetration of HE at a soft target
    small_mark: -3  # on the to-hit number, for any round but HE at a gun

    # Deriving ratings.
    rated_at_m: 500
    mm_per_point: 5
    armour_bonus: 5  # so that a shell that just matches the plate gets through half the time
    to_hit_rows:  # from this penetration in mm: {up to inches: number}
      0: {5: 7, 10: 5, 20: 3, 25: 1}
      35: {5: 8, 10: 6, 20: 4, 30: 2}
      65: {5: 8, 10: 7, 20: 5, 30: 3, 40: 1}
      105: {10: 8, 20: 6, 30: 4, 45: 2}
      145: {10: 8, 20: 7, 40: 5, 60: 2}
    timed_by: [ap, aphe, apcr, apds]  # the gun's first round of these chooses the row
    slow_shells: [heat]  # these take the first row
