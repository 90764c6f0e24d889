def run(walker):
    while not walker.at_exit:
        assert walker.room >= 0 and len(walker.position) == len(walker.exit_position) == 2
        walker.go(walker.doors[0])
