"""Making one student of two, when the same person has joined under two names."""

from dataclasses import replace

import msgspec

from linreg_core.errors import LinregError
from linreg_core.workspace.progress import Progress, Response
from linreg_core.workspace.saving import saved
from tui.classroom.records.catalogue import Catalogue
from tui.classroom.records.grades.submission import Submission
from tui.classroom.records.rows import Record, Student
from tui.classroom.records.store import Store
from tui.classroom.records.students.roster import KEYS


def merge(store: Store, gone_id: str, kept_id: str) -> None:
    """Both logins then open the kept student's seat. The other's own records stay in the file, unranked."""
    with store.transaction(durably=True):
        gone, kept, catalogue = store.student(gone_id), store.student(kept_id), Catalogue.read(store)
        if not (gone and kept) or gone.merged_into or kept.merged_into or gone == kept:
            raise LinregError("Merging needs two students who are in the class.")
        _check(gone, kept, store.is_served)
        extensions = dict(sorted([*gone.extensions.items(), *kept.extensions.items()]))  # the later of each
        listed_name = gone.listed_name if gone.ids and not kept.ids else kept.listed_name
        store.update(kept.id, ids=gone.ids | kept.ids, extensions=extensions, listed_name=listed_name)
        for each in store.students(with_merged=True):
            if gone.id in (each.id, each.merged_into):
                store.update(each.id, merged_into=kept.id, login=each.logs_in_as)
        if gone.is_removed:
            store.update(gone.id, code=kept.code)  # their own had been withdrawn
        catalogue.pass_on_extensions(store, gone.id, kept.id)
        kept, catalogue = replace(kept, extensions=extensions), Catalogue.read(store)
        for name, activity in catalogue.activities.items():
            if (theirs := store.record(gone.id, name)) is None:
                continue
            records = [each for each in (store.record(kept.id, name), theirs) if each]
            terms = catalogue.terms(kept, name)
            works = [Submission(activity, each, terms) for each in records]
            if any(work.is_damaged for work in works):
                raise LinregError(f"A record of their work on {name} cannot be read, so nothing was merged.")
            merged = _merged(works, records)
            store.put_record(replace(merged, student=kept.id))
            store.put_reviews(kept.id, name, merged.reviews)
            store.put_record(replace(theirs, above_least=None))


def _check(gone: Student, kept: Student, is_served: bool) -> None:
    for key in KEYS:
        if key in gone.ids and kept.ids.get(key, gone.ids[key]) != gone.ids[key]:
            raise LinregError(f"The roster gives them each their own {key}, so they are two people.")
    for each in (gone, kept):
        if each.is_present and is_served:  # the seat would store its own work over the merged one
            raise LinregError(f"{each.name} is in a seat.", "Merge them once they have left it.")


def _merged(works: list[Submission], records: list[Record]) -> Record:
    """The screen is that of whoever had got further."""
    at = max(range(len(works)), key=lambda each: works[each].progress.steps_done)
    record, progress = records[at], works[at].progress
    steps = sorted({response.step for work in works for response in work.progress.responses})
    bests = sorted((best for work in works for best in work.progress.bests), key=lambda best: -best.above_least)
    progress = replace(
        progress,
        responses=tuple(_merged_response(works, step) for step in steps),
        bests=tuple({best.model: best for best in bests}.values()),
        has_snapped=any(work.progress.has_snapped for work in works),
        earlier=tuple(edition for work in works for edition in work.progress.earlier),
    )
    best = progress.best_on(record.model)
    return replace(
        record,
        above_least=best.above_least if best else None,
        saved=_with_progress(record.saved, progress),
        reviews={key: review for each in reversed(records) for key, review in each.reviews.items()},
    )


def _merged_response(works: list[Submission], step: int) -> Response:
    """The one that is worth more counts, and has the attempts of both."""

    def worth(work: Submission) -> tuple[float, bool]:
        return work.scores[step].earned + work.scores[step].awaiting, work.progress.on(step).done

    responses, kind = [work.progress.on(step) for work in works], works[0].progress.outline[step].kind
    attempts = [each for response in responses for each in response.known_attempts(kind)]
    better = max((work for work in works if work.progress.on(step) != Response(step)), key=worth, default=works[0])
    return replace(
        better.progress.on(step),
        tries=sum(response.tries for response in responses),
        attempts=tuple(sorted(attempts, key=lambda attempt: attempt.time)),
    )


def _with_progress(data: bytes, progress: Progress) -> bytes:
    stored = saved.decode(data, "The work")
    return msgspec.json.encode(replace(stored, workspace=replace(stored.workspace, progress=progress)))
