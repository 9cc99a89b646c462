# What a shot does where its caller does not say. A flag that is left out is false.
chooses_round: true  # HE or shot, whichever kills sooner, at a soft target or if HE comes first
rounds_in_service: true  # no round is chosen that came after both units
first_gun_left: true  # a firer that has lost its first gun fires the next
ratings_yield: true  # a shipped rating gives way, once a user's figures move the derived one
# In a written system, a sheet's rating is for the round of its row, and stands even if the bands give
# the same. One that is read from penetration, and names no round, serves HE only if that comes first.
rates_by_round: true

# Duels, fights and comparisons, under every edition. Both are house rules.
lender: d10-location  # whose roll to hit is borrowed by a system that starts from a hit
stopped_by_cover: {front: 4, side: 5, rear: 4}  # such a hit on a hull-down target, on a d6 up to
