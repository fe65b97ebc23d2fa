import pytest
from PySide6.QtWidgets import QToolButton

from widgets import controls
from widgets.appearance import apply_theme


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_the_buttons_of_qts_own_file_dialog_stand_out(qtbot, tmp_path, theme):
    apply_theme(theme)
    qtbot.addWidget(dialog := controls.file_dialog(None, "Open", tmp_path))
    ground = dialog.palette().window().color().lightness()
    buttons = [b for b in dialog.findChildren(QToolButton) if b.objectName().endswith("Button")]
    assert len(buttons) == 6
    for button in buttons:
        image = button.icon().pixmap(20).toImage()
        pixels = [image.pixelColor(x, y) for x in range(20) for y in range(20)]
        inked = [pixel.lightness() for pixel in pixels if pixel.alpha() > 128]
        assert inked and all(abs(ink - ground) > 150 for ink in inked)
