# Say what to do when a cell needs `check`, `hint` or `homework` before the cell that sets it.
#
# Nothing of the course has been imported by then, so this file is installed as one of IPython's
# startup files. Those run among the user's own names, so it leaves none there, not even `__doc__`.


def _watch_for_missing_tools() -> None:
    import re

    from IPython.core.getipython import get_ipython
    from IPython.core.interactiveshell import ExecutionResult

    def explain(outcome: ExecutionResult | None) -> None:
        if not (shell and outcome and isinstance(outcome.error_in_exec, NameError)):
            return
        our_line = r'(?m)^(check|hint|homework)(?:\("[\w-]+"(?:, \w+)?\)|\.prompt\("|\.add\(  #)'
        source = getattr(outcome.info, "raw_cell", "")
        if set(re.findall(our_line, source)) - shell.user_ns.keys():
            from lessons_lib.display.cards import show
            from lessons_lib.exercises import Card

            advice = (
                "Python forgets everything when it restarts, and this cell needs what they set up. "
                "Start from the top: in homework, that is the cell with your ID. What you have "
                "typed is still here."
            )
            show(Card("Run the cells above this one first.", advice))

    if shell := get_ipython():
        shell.events.register("post_run_cell", explain)


_watch_for_missing_tools()
del _watch_for_missing_tools
