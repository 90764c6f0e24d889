"""Giving up quality to hold the frame rate."""

from viewer.app.adaptive_quality import FRAMES_DOWN, FRAMES_UP, SOFTWARE_LADDER, AdaptiveQuality


class TestAdaptiveQuality:
    def test_it_steps_down_quickly_and_back_up_slowly(self):
        adaptive = AdaptiveQuality(SOFTWARE_LADDER)
        for seconds, frames, ladder in (
            (0.1, FRAMES_DOWN, SOFTWARE_LADDER),
            (0.005, FRAMES_UP, SOFTWARE_LADDER[::-1]),
        ):
            if ladder[0] != adaptive.best:  # forget the slow frames
                adaptive.record(seconds)
            seen = [adaptive.quality]
            for _ in range(frames * (len(ladder) + 1)):
                adaptive.record(seconds)
                seen.append(adaptive.quality)
            assert tuple(dict.fromkeys(seen)) == ladder and seen[-1] == ladder[-1]

    def test_an_odd_slow_frame_changes_nothing(self):
        adaptive = AdaptiveQuality(SOFTWARE_LADDER)
        for frame in range(200):
            adaptive.record(0.02 if frame % 10 else 2.0)
            assert adaptive.quality == adaptive.best

    def test_every_step_has_the_same_lighting(self):
        assert all(quality.shaded for quality in SOFTWARE_LADDER)

    def test_a_step_up_that_never_holds_is_tried_ever_less_often(self):
        adaptive, at_best = AdaptiveQuality(SOFTWARE_LADDER), []
        for _ in range(3000):
            at_best.append(adaptive.quality == adaptive.best)
            adaptive.record(0.05 if at_best[-1] else 0.01)
        assert 0 < sum(at_best[1500:]) <= 3 * FRAMES_DOWN
