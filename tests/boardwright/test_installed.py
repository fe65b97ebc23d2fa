import json
import os
import subprocess
import sys
import sysconfig
import zipfile

from tests.helpers import ROOT, pdf_text, poppler
from tests.test_notices import NAMED


def test_the_wheel_works_away_from_the_checkout(tmp_path, phone_at):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    (about,) = (tmp_path / "site").glob("*.dist-info")
    assert {path.name for path in (about / "licenses").iterdir()} == {"LICENSE", "NOTICES.md"}
    assert all((tmp_path / "site" / "boardwright" / name).exists() for name in NAMED)
    assert "[gui_scripts]" in (about / "entry_points.txt").read_text("utf-8")
    # -S leaves out the link to the checkout, so only the wheel and the libraries can be found.
    paths = os.pathsep.join([str(tmp_path / "site"), sysconfig.get_path("platlib")])

    def installed(*arguments):
        call = [sys.executable, "-S", "-m", "boardwright", *arguments, "--json"]
        return json.loads(
            subprocess.run(
                call, env=os.environ | {"PYTHONPATH": paths}, check=True, capture_output=True
            ).stdout
        )

    assert installed("maps")["maps"][0]["path"].startswith(str(tmp_path / "site"))
    assert installed("check", "wend-isles") == {"problems": []}
    assert installed("print", "wend-isles", "-o", "a.pdf")["pages"] == 3
    assert "Kingsmere" in pdf_text("a.pdf") and "NotoSerif-Bold" in poppler("pdffonts", "a.pdf")
    assert installed("generate", "--game", "18xx", "--region", "Wales", "-o", "a.toml")["places"]

    installed("game", "new", "a.game", "--map", "wend-isles", "--players", "Ann,Bo")
    serve = ["game", "serve", "a.game", "--host", "127.0.0.1", "--port", "0", "--json"]
    command = [sys.executable, "-S", "-m", "boardwright", *serve]
    with subprocess.Popen(
        command, env=os.environ | {"PYTHONPATH": paths}, stdout=subprocess.PIPE
    ) as server:
        try:
            phone = phone_at(
                json.loads(server.stdout.readline())["seats"]["Bo"], by_name=False
            ).open()
            with phone.page.expect_response("**/board-*.jpg") as picture:
                phone.tap("Board")
            assert picture.value.body().startswith(b"\xff\xd8")
        finally:
            server.kill()
