"""PySide sets up each class at its first use, which is not safe from two threads at once."""

from PySide6 import QtCore, QtGui

# What painting uses, by name or as one of a method's other argument types. A test keeps the list
# whole. Loading all of Qt's classes instead would add 0.1 s to every launch.
_PAINTING = {
    QtCore: """QBuffer QByteArray QDataStream QLoggingCategory
        QMarginsF QPoint QPointF QRect QRectF QSizeF
        QXmlStreamReader""",
    QtGui: """QBitmap QBrush QColor QFont QFontDatabase QFontMetrics QFontMetricsF QGlyphRun
        QGradient QGuiApplication QImageReader QImageWriter QLinearGradient QPageLayout QPageSize
        QPaintEngine QPainter QPainterPath QPdfWriter QPen QPixmap QPolygon QPolygonF
        QRadialGradient QRawFont QRegion QRgba64 QTextLayout QTextLine QTransform""",
}


def warm_up() -> None:
    """Call on the UI thread, before any other thread paints."""
    for module, names in _PAINTING.items():
        for name in names.split():
            getattr(module, name)
    # The first call that might take a file's path imports pathlib under a C++ lock. A second
    # thread that arrives then waits for the lock while holding the interpreter: both hang.
    QtGui.QImage(QtCore.QSize(1, 1), QtGui.QImage.Format.Format_RGB32)
