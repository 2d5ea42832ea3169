"""The last step of an F test, which the global and the partial test share."""

from scipy.special import fdtri

from rsquared_book.drills.questions import Choice, Slip, require, show

EVERY_SLOPE = Slip(
    "“Every” for “at least one”",
    "F tests the slopes together. Even when it rejects, it does not say which of them matter.",
)
ACCEPTED = Slip(
    "Accepting the null hypothesis",
    "No test shows that a slope is zero. At most it fails to find evidence against that.",
)
WRONG_TAIL = Slip(
    "The comparison reversed",
    "Large values of F count against the null hypothesis: reject when F exceeds the critical one.",
)


def critical_value(numerator_df: int, denominator_df: int) -> float:
    """The 5% point, rounded as in a printed table."""
    return round(float(fdtri(numerator_df, denominator_df, 0.95)), 2)


def conclusion(f: float, critical: float, slopes: str) -> tuple[Choice, str]:
    """Ask what the test says about `slopes`, and give the sentence that answers."""
    # No rounding, however rough, should change the verdict.
    require(abs(f / critical - 1) > 0.1)
    rejects = f > critical
    question = Choice(
        "What do you conclude at the 5% level?",
        {
            f"There is evidence that at least one of {slopes} is not zero.": (
                None if rejects else WRONG_TAIL
            ),
            f"There is evidence that every one of {slopes} is not zero.": EVERY_SLOPE,
            f"There is too little evidence that any of {slopes} is not zero.": (
                WRONG_TAIL if rejects else None
            ),
            f"There is evidence that all of {slopes} are zero.": ACCEPTED,
        },
    )
    side, verb = ("above", "reject") if rejects else ("below", "do not reject")
    return question, (
        f"{show(f, 2)} is {side} the critical value {critical:.2f}, so {verb} the hypothesis that "
        f"{slopes} are all zero. {question.answer_text}"
    )
