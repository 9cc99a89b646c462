# Panzer War's direct fire.
format: 1

tables:
  d10-location:
    origin: house
    metres_per_mm: 2
    modifiers:  # on each number needed to hit. Hull-down counts by location
      {origin: printed, first-shot: 1, target-moved: 1, woods: 2, firer-full-move: 3,
       firer-stationary: -3 (house), green: 3 (house), veteran: -3 (house)}
    small_mark: 5  # on each number to hit, for any round but HE at a gun
    backup_from: 6 (printed)  # a backup roll of 6 makes 11
    rounded: -1 (printed)
    # From this listed penetration: the cm lost on a d6 of 0 to 6. No loss grows by more than 1
    # from one band to the next, so a stronger shell never does worse.
    variable_penetration:
      ap: &shot
        0: [1, 1, 0, 0, 0, 0, 0]
        3: [2, 1, 1, 1, 0, 0, 0]
        5: [2, 2, 1, 1, 1, 0, 0]
        7: [3, 3, 2, 1, 1, 1, 0]
        9: [4, 3, 3, 2, 1, 1, 0]
        11: [5, 4, 3, 2, 2, 1, 0]
        13: [6, 5, 4, 3, 2, 1, 0]
        17: [7, 6, 5, 4, 2, 1, 0]
        21: [8, 7, 6, 4, 3, 1, 0]
      aphe:
        <<: *shot
        14: [6, 5, 4, 3 (printed), 2, 1, 0]
        15: [6, 5, 4, 3, 2, 1, 0]
      apcr: *shot
      apds: *shot
      heat: &charge
        0: [1, 1, 1, 0, 0, 0, 0]
        7: [2, 2, 1, 1, 0, 0, 0]
      he: *charge
    sloped: {ap: 1, apcr: 2, apds: 1}  # cm lost
    spaced: {heat: 4}

    # Deriving ratings.
    rated_at_m: 500
    to_hit_rows:  # from this penetration in mm: {up to table mm: numbers}
      0: {100: [3, 7, 11], 250: [5, 10], 450: [8, 14], 750: [11]}
      35: {150: [2, 6, 10], 300: [4, 8, 13], 500: [6, 11], 750: [10]}
      65: {200: [2, 6, 10], 400: [4, 8, 12], 650: [6, 11], 1000: [10]}
      105: {250: [2, 6, 10], 500: [4, 8, 12], 750: [6, 10, 15], 1000: [8, 13], 1250: [11]}
      145: {250: [2, 6, 10], 550: [3, 7, 11], 800: [5, 9, 14], 1100: [7, 12], 1500: [10]}
    timed_by: [ap, aphe, apcr, apds]  # the gun's first round of these chooses the row
    slow_shells: [heat]  # these take the first row
    columns: [75, 100, 175, 250, 375, 500, 625, 750, 875, 1000, 1250, 1500]  # of penetration, table mm
    nearest_under_cm: 14  # more is rounded down, since the Panther's 149 mm is printed as 14
    percent_lost_per_km: {ap: 15, aphe: 15, apcr: 50, apds: 15}  # past a round's last figure
    locations: [track, hull, hull, track, hull, hull, hull, turret, turret, turret]
    big_turret: [7]  # more locations that are turret on a big one
    track_cm: 2
    sloped_from: 45 (printed)
    sloped_from_cm: 5  # thinner plate turns no shot, whatever its angle
