# House rules, under which all seven systems count cover, movement and crews.
# Load it with hd.load(hd.HOUSE_RULES) or --house-rules, or copy it and edit your copy.
#
# It changes no number that an article prints. Each of its own costs about the share of kills that
# the condition costs in the system that prints one; hull-down costs what it does in d10-location.
# veteran is green reversed, firer-stationary is as veteran, and first-shot is as target-moved.
format: 1
origin: house

tables:
  ap-ratio:
    to_hit: d10-location  # with its modifiers
    stopped_by_cover: {front: 4, side: 5, rear: 4}  # a hit on a hull-down target, on a d6 up to

  spearhead:
    rally_on: 4
    modifiers:  # on the die
      {hull-down: -2, woods: -1, target-moved: -1, first-shot: -1,
       firer-full-move: -1, firer-stationary: 1, green: -1, veteran: 1}

  command-decision:
    modifiers:  # on the number to roll at or under
      {hull-down: -3, woods: -2, target-moved: -1, first-shot: -1,
       firer-full-move: -3, firer-stationary: 2, green: -2, veteran: 2}

  zone-damage:
    modifiers:  # on the percentage chance to hit
      {hull-down: -25, woods: -15, target-moved: -5, first-shot: -5,
       firer-full-move: -20, firer-stationary: 20, green: -20, veteran: 20}

  d10-location:  # it prints the rest, and counts only turret hits on a hull-down target
    modifiers:  # on each number needed to hit
      {firer-stationary: -3, green: 3, veteran: -3}

  crossfire:  # it prints the rest
    in_place_of: {target-fast: target-moved}  # so that a fast target keeps its printed +1
    modifiers:  # on the number needed to destroy
      {hull-down: 2, woods: 1, target-moved: 1, first-shot: 1, firer-full-move: 1}

  tanks:
    side_armour: true
    modifiers:  # on the number needed to hit
      {hull-down: 2, woods: 1, target-moved: 1, first-shot: 1,
       firer-full-move: 2, firer-stationary: -1, green: 1, veteran: -1}
