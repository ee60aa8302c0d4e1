def choose(candidates):
    return candidates[len(candidates) // 2]
