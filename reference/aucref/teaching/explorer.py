"""The part of the HTML lesson that moves. Every number is made here; the script picks a stop."""

import json

from aucref.teaching.brevity import equals, number
from aucref.teaching.geometry import Histogram, histogram
from aucref.teaching.svg import SIDE, along_axis, curve_svg, distributions_svg, in_square
from aucref.teaching.webpage import asset
from aucref.teaching.working import Working

MAX_STOPS = 501

SECTION = """<h2>7. Move the threshold</h2>
<p>Move the slider, by mouse or with the arrow keys, or drag in either picture. Rows on the shaded
side of the line are predicted positive.{abridged}</p>
<noscript><p>This part needs JavaScript.</p></noscript>
<div class="explorer">
<label for="slider">Threshold: <b id="threshold"></b></label>
<input id="slider" type="range" min="0" max="{last}" value="{start}">
{distributions}
{curve}
<table>
<tr><th></th><th>predicted positive</th><th>predicted negative</th></tr>
<tr><th>positive</th><td>TP <b id="tp"></b></td><td>FN <b id="fn"></b></td></tr>
<tr><th>negative</th><td>FP <b id="fp"></b></td><td>TN <b id="tn"></b></td></tr>
</table>
<p>TPR <b id="tpr"></b><br>FPR <b id="fpr"></b></p>
</div>
<script type="application/json" id="stops">{stops}</script>
<script>
{script}</script>"""


def explorer(working: Working) -> str:
    bars = histogram(working)
    total = len(working.curve.thresholds)
    count = min(total, MAX_STOPS)
    vertices = [step * (total - 1) // (count - 1) for step in range(count)]
    if not working.lower_is_positive:
        vertices.reverse()  # so that the slider and the line move the same way
    stops = json.dumps([_stop(working, bars, vertex) for vertex in vertices])
    abridged = f" Abridged: the slider stops at {count} of {total:,} thresholds."
    return SECTION.format(
        abridged=abridged * (count < total),
        last=count - 1,
        start=(count - 1) // 2,
        distributions=distributions_svg(bars),
        curve=curve_svg(working.curve, movable=True),
        stops=stops.replace("<", "\\u003c"),  # or a threshold's label could end the element
        script=asset("lesson.js"),
    )


def _stop(working: Working, bars: Histogram, vertex: int) -> dict[str, object]:
    """Texts and attributes, each by the id of its element."""
    fpr, tpr = working.point(vertex)
    x, y = in_square(float(fpr), float(tpr))
    cut = along_axis(bars, bars.places[vertex])
    left, right = (0, cut) if working.lower_is_positive else (cut, SIDE)
    return {
        "texts": {
            "threshold": working.threshold(vertex),
            **{name: number(count) for name, count in working.confusion(vertex).items()},
            "tpr": equals(tpr),
            "fpr": equals(fpr),
        },
        "attributes": {
            "point": {"cx": x, "cy": y},
            "cut": {"x1": cut, "x2": cut},
            "called": {"x": left, "width": round(right - left, 2)},
        },
    }
