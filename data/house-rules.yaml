# Three house rules that go beyond what the articles describe.
# Load it with hd.load(hd.HOUSE_RULES) or --house-rules, or copy it and edit your copy.
format: 1
origin: house

tables:
  ap-ratio:  # a single shot rolls to hit, as in a duel
    to_hit: d10-location  # with its modifiers
    stopped_by_cover: {front: 4, side: 5, rear: 4}  # a hit on a hull-down target, on a d6 up to

  spearhead:
    rally_on: 4

  tanks:
    side_armour: true
