"""Find which of a student's cells stand for each cell that they were given."""

from difflib import SequenceMatcher
from itertools import pairwise

from course.grading.notebooks.key import Key
from course.grading.notebooks.reading import Cell

# For each cell of the key, the places of the student's copies of it, in order.
Places = list[list[int]]


def match(cells: list[Cell], key: Key) -> Places:
    """By label, then by id, then by text, and an answer by what stands around it."""
    places: Places = [[] for _ in key.cells]
    by_label = {cell.grade_id: k for k, cell in enumerate(key.cells) if cell.grade_id}
    by_id = {cell.given.id: k for k, cell in enumerate(key.cells) if cell.given.id}
    if _labels_have_moved(cells, key, by_id):
        by_label |= {
            x.grade_id: by_id[x.id] for x in cells if x.grade_id and x.id in by_id
        }
    for place, cell in enumerate(cells):
        k = by_label.get(cell.grade_id)
        if k is None and not cell.grade_id:
            k = by_id.get(cell.id)
        if k is not None:
            places[k].append(place)
    if _ids_were_renumbered(cells, key, places):
        places = [[p for p in found if cells[p].grade_id] for found in places]
    _match_by_text(cells, key, places)
    _match_answers_by_position(cells, key, places)
    return places


def gap(places: Places, k: int, count: int) -> range:
    """The student's unmatched cells, out of ``count``, where key cell ``k`` belongs."""
    start = next((found[-1] + 1 for found in reversed(places[:k]) if found), 0)
    later = (place for found in places for place in found if place >= start)
    return range(start, min(later, default=count))


def _labels_have_moved(cells: list[Cell], key: Key, by_id: dict[str, int]) -> bool:
    """An unnamed exercise is labelled by its place, which may since have changed.

    Its id then names a cell with another label, and the text above it bears that out.
    """
    return any(
        key.cells[k].grade_id not in ("", cell.grade_id)
        and above.words == key.cells[k - 1].given.words
        and above.id == key.cells[k - 1].given.id
        for above, cell in pairwise(cells)
        if cell.grade_id and not above.grade_id and (k := by_id.get(cell.id))
    )


def _ids_were_renumbered(cells: list[Cell], key: Key, places: Places) -> bool:
    """Some tools number the cells anew on saving, so that an id names another cell."""
    texts = {cell.given.words for cell in key.cells if not cell.is_answer} - {""}
    moved = kept = 0
    for wanted, found in zip(key.cells, places, strict=True):
        for cell in (cells[place] for place in found if not cells[place].grade_id):
            kept += cell.words == wanted.given.words
            moved += cell.words != wanted.given.words and cell.words in texts
    return moved > 0 and moved >= kept / 4


def _match_by_text(cells: list[Cell], key: Key, places: Places) -> None:
    taken = {place for found in places for place in found}
    free = [place for place in range(len(cells)) if place not in taken]
    lost = [k for k, cell in enumerate(key.cells) if not (places[k] or cell.is_answer)]
    wanted = [(key.cells[k].given.is_code, key.cells[k].given.words) for k in lost]
    there = [(cells[place].is_code, cells[place].words) for place in free]
    blocks = SequenceMatcher(None, wanted, there, autojunk=False).get_matching_blocks()
    pairs = [(lost[a + n], free[b + n]) for a, b, size in blocks for n in range(size)]
    # A wholly hidden check is an empty cell, and any other empty cell looks like it.
    for k, place in pairs:
        if cells[place].words:
            places[k].append(place)
    for k, place in pairs:
        if not cells[place].words and _answer_is_next(key, k):
            # Only here does it matter, since nothing else tells two answers apart.
            places[k] += [place] if place in gap(places, k, len(cells))[1:] else []


def _answer_is_next(key: Key, k: int) -> bool:
    return any(cell.is_answer for cell in key.cells[k + 1 : k + 2])


def _match_answers_by_position(cells: list[Cell], key: Key, places: Places) -> None:
    for k, wanted in enumerate(key.cells):
        is_blank = all(wanted.is_untouched(cells[place].source) for place in places[k])
        if not (wanted.is_answer and is_blank):
            continue
        # A student may also leave the stub alone, and answer in a new cell below it.
        nearby = [
            place
            for place in gap(places, k + 1, len(cells))
            if cells[place].is_code == wanted.given.is_code and cells[place].words
        ]
        rivals = _unmatched_up_to_the_next_match(key, places, k)
        places[k] += nearby[: max(0 if places[k] else 1, len(nearby) - rivals)]


def _unmatched_up_to_the_next_match(key: Key, places: Places, k: int) -> int:
    """How many more cells of this type the same gap should hold."""
    count = 0
    for cell, found in zip(key.cells[k + 1 :], places[k + 1 :], strict=True):
        if found:
            break
        count += cell.given.is_code == key.cells[k].given.is_code
    return count
