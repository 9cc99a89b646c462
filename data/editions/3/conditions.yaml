format: 1

conditions:
  hull-down: {description: Only the target's turret shows, of: target}
  woods: {description: The target is in woods, of: target}
  first-shot: {description: The firer's first shot at this target, once: true}
  target-moved: {description: The target moved, of: target, moves: true}
  target-fast: {description: The target is moving fast, of: target, implies: target-moved}
  firer-stationary: {description: The firer has not moved, excludes: firer-full-move}
  firer-full-move: {description: The firer made a full move, moves: true}
  green: {description: The firer's crew is green, excludes: veteran}
  veteran: {description: The firer's crew is veteran}
