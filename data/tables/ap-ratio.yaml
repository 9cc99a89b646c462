# Kill scores, from The Courier, vol. 2 no. 3 (1980).
format: 1

tables:
  ap-ratio:
    origin: printed
    turret_on: {front: 2, side: 1, rear: 2}
    turret_modifiers: {hull-down: 3}
    rated_at_m: 500
    # Table I, from this ratio. It prints 7 at 0.95, but its prose and Table II both use 5.
    kill_scores: {0: 2, 0.8: 3, 0.9: 4, 0.95: 5, 1.05: 7, 1.1: 8, 1.2: 9, 1.3: 10, 1.5: 11}
    small_shell_mm: 41  # the editor prefers 70
    small_shell: -1
    no_explosive: {ap: -1, apcr: -1, apds: -1}
    least_score: 2
    weak_spot: 2
    range_bands:  # up to metres: added to the kill roll
      240: {any_shell: -2}
      500: {any_shell: 0}
      700: {any_shell: 1, small_shell: 1}
    beyond: {any_shell: 2, small_shell: 1}
    modifiers: {}  # on the kill roll
    small_mark: 6 (house)  # likewise, for any round but HE at a gun
    bail_out: {hull: 2, turret: 3}

    chart:  # Table II: turret-hull, front/flank
      small_shell_mm: 41
      small_target_mm: 20  # the thickest plate is under this
      small_as_built: true  # without its slope
      yields: true  # to Table I, where a user's figures move its score
      scores:
        fr-47-l34: {panzer-38t: 11/11, panzer-35t: 11/11, panzer-3d: 10/10, panzer-4d: 10/11, panzer-2b: 10/11}
        fr-37-l33: {panzer-38t: 9/9, panzer-35t: 9/10, panzer-3d: 7/7, panzer-4d: 7/10, panzer-2b: 7/10}
        fr-37-l21: {panzer-38t: 4/4, panzer-35t: 4/10, panzer-3d: 3/3, panzer-4d: 2/4-8, panzer-2b: 2/10}
        uk-2pdr: {panzer-38t: 9/9, panzer-35t: 9/9, panzer-3d: 9/9, panzer-4d: 9/9, panzer-2b: 9/9}
        cz-47-l43:
          {somua-s35: 4-10/5-10, hotchkiss-h35: 8-10/5-10, hotchkiss-h39: 7-10/5-10,
           char-b1-bis: 4-2/5-3, matilda-1: 3/3, matilda-2: 2/2, a10: 11/11}
        de-37-l45:
          {somua-s35: 2-4/2-4, hotchkiss-h35: 3-7/3-6, hotchkiss-h39: 3-7/3-6,
           char-b1-bis: 2/2, matilda-1: 2/2, matilda-2: 2/2, a10: 9/9}
        de-75-l24:
          {somua-s35: 5-10/9-10, hotchkiss-h35: 9-11/8-11, hotchkiss-h39: 8-11/8-11,
           char-b1-bis: 5-3/8-3, matilda-1: 4-5/4-5, matilda-2: 2/2, a10: 11/11}
        de-88-flak: &eighty-eight
          {somua-s35: 11/11, hotchkiss-h35: 11/11, hotchkiss-h39: 11/11,
           char-b1-bis: 11/11, matilda-1: 11/11, matilda-2: 11/11, a10: 11/11}
        de-88-l56: *eighty-eight
        de-20-l55:
          {somua-s35: 2/2, hotchkiss-h35: 2/2, hotchkiss-h39: 2/2,
           char-b1-bis: 2/2, matilda-1: 2/2, matilda-2: 2/2, a10: 2/2}
      small_targets:
        {fr-47-l34: 11/11, fr-37-l33: 10/10, fr-37-l21: 10/10, uk-2pdr: 9/9, cz-47-l43: 11/11,
         de-37-l45: 10/10, de-75-l24: 11/11, de-88-flak: 11/11, de-88-l56: 11/11,
         de-20-l55: 10/10}
