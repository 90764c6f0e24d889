"""Mean seconds a frame in ViZDoom, given a WAD, a JSON list of places in it, and a size WxH."""

import json
import sys
import time

import vizdoom

game = vizdoom.DoomGame()
game.set_doom_scenario_path(sys.argv[1])
game.set_doom_map("map01")
game.set_screen_resolution(getattr(vizdoom.ScreenResolution, f"RES_{sys.argv[3].upper()}"))
game.set_screen_format(vizdoom.ScreenFormat.RGB24)
game.set_render_hud(False)
game.set_render_weapon(False)
game.set_window_visible(False)
game.set_available_buttons([vizdoom.Button.TURN_LEFT_RIGHT_DELTA])
game.set_available_game_variables([vizdoom.GameVariable.POSITION_X])
game.init()

times = []
for x, y in json.loads(sys.argv[2]):
    game.send_game_command(f"warp {x} {y}")
    game.make_action([0], 2)  # the move itself is not timed
    began = time.perf_counter()
    game.make_action([77])
    state = game.get_state()
    times.append(time.perf_counter() - began)
    assert abs(state.game_variables[0] - x) < 2, "the player did not move"
    assert state.screen_buffer.std() > 2, "the frame is blank"
game.close()
print(json.dumps(sum(times[1:]) / len(times[1:])))
