def choose(candidates):
    return candidates[-1]
