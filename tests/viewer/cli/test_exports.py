"""`.num` for mms, and `.glb` by a reader and a validator that did not write it."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from pygltflib import GLTF2
from support import Plan, crosses, distances_to, sample_path, sample_plan

import maze

VALIDATOR = Path(sys.prefix) / "node_modules" / "gltf-validator"


def test_num_lists_each_cells_walls(run, tmp_path):
    maze.save(made := maze.generate(cells=(7, 4), seed=1), tmp_path / "a.maze")
    assert "no start or exit" in run("convert", tmp_path / "a.maze", tmp_path / "a.num").err
    rows, walls = np.loadtxt(tmp_path / "a.num", int), Plan.of(made).walls
    assert rows[:, :2].tolist() == [[x, y] for x in range(7) for y in range(4)]
    for row in rows:
        ways = [(0, 1), (1, 0), (0, -1), (-1, 0)]
        assert [*row[2:]] == [crosses(row[:2] + 0.5, row[:2] + 0.5 + w, walls).any() for w in ways]
    assert "square grid" in run("convert", sample_path("hex"), tmp_path / "b.num").err


@pytest.mark.parametrize("name", ["all_four_types", "offset_1e6", "poisson_small", "random_blocks"])
def test_the_models_walls_stand_on_the_mazes(run, tmp_path, name):
    assert run("convert", sample_path(name), tmp_path / "a.glb", "--theme", "ice").status == 0
    model, walls = GLTF2.load(tmp_path / "a.glb"), sample_plan(name).walls
    node = next(node for node in model.nodes if node.name == "walls")
    (primitive,) = model.meshes[node.mesh].primitives

    def vectors(index):
        accessor = model.accessors[index]
        first = model.bufferViews[accessor.bufferView].byteOffset + accessor.byteOffset
        x, z, y = (
            np.frombuffer(model.binary_blob(), "f4", 3 * accessor.count, first).reshape(-1, 3).T
        )
        return np.column_stack([x, -y, z]).astype(float).reshape(-1, 4, 3)

    corners, normals = vectors(primitive.attributes.POSITION), vectors(primitive.attributes.NORMAL)
    x, _, z = (node.matrix or [0] * 16)[12:15]
    middles, height = corners.mean(axis=1)[:, :2] + (x, -z), corners[..., 2].max()
    assert corners[..., 2].min() == 0 and not normals[..., 2].any()
    assert model.materials[primitive.material].pbrMetallicRoughness.baseColorTexture
    gaps = [
        [
            distances_to(middle + out * height * normal[:2], walls).min() / height
            for out in (0, 0.01)
        ]
        for middle, normal in zip(middles, normals[:, 0])
    ]
    if name != "random_blocks":  # whose border of blocks has an outer face too
        assert np.max(gaps) < 0.2 and (np.diff(gaps) > 0).mean() > 0.8  # they face outward


@pytest.mark.skipif(not VALIDATOR.exists(), reason="`make test` installs it if there is npm")
@pytest.mark.parametrize("name", ["all_four_types", "offset_1e6", "acute_wedges_open", "polar"])
def test_the_khronos_validator_finds_nothing(run, tmp_path, name):
    run("convert", sample_path(name), tmp_path / "a.glb")
    script = """const [validator, path] = process.argv.slice(1);
    require(validator).validateBytes(new Uint8Array(require("fs").readFileSync(path)))
        .then(report => console.log(JSON.stringify(report.issues)))"""
    issues = json.loads(
        subprocess.check_output(["node", "-e", script, VALIDATOR, tmp_path / "a.glb"])
    )
    assert [each for each in issues["messages"] if each["severity"] < 2] == []
