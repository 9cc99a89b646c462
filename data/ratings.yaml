# The ratings that the articles print. Each null is derived from the figures.
format: 1
origin: printed

guns:
  fr-75-he:  # the article had the tanks of 1940 in mind, and 66 mm is Table III's thickest plate
    ratings: {ap-ratio: {kill_score: 6, immobilising_rolls: 2, against_mm: 66 (house)}}
  su-76-field: {ratings: {crossfire: {gun: 6}}}
  # The article rates three tanks, and these are their guns.
  su-76-tank: {ratings: {crossfire: {gun: 6 (derived)}}}
  de-50-l60: {ratings: {crossfire: {gun: 7 (derived)}}}
  de-75-l48: {ratings: {crossfire: {gun: 6 (derived)}}}
  de-75-l70:
    ratings:
      d10-location:
        to_hit: {250: null, 550: [3, 7, 11], 800: null, 1100: null, 1500: null}
        penetration:
          aphe: {75: null, 100: null, 175: null, 250: null, 375: null, 500: 14, 625: null, 750: null,
                 875: null, 1000: null, 1250: null, 1500: null}

vehicles:
  half-track: {ratings: {crossfire: {arm: 1}}}
  kv-1: {ratings: {crossfire: {arm: {front: 4, side: 2}}}}
  panzer-3m: {ratings: {crossfire: {arm: {front: 3, side: 1}}}}
  panzer-4h: {ratings: {crossfire: {arm: {front: 3, side: 2}}, tanks: {move: 6, fire: 6}}}
  sherman: {ratings: {tanks: {move: 5, fire: 5}}}
  sherman-e8:
    ratings:
      d10-location:
        front: [null, null, null, null, null, {cm: 9, sloped: true}, null, null, null, null]
