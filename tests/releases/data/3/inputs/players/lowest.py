def choose(candidates):
    return candidates[0]
