"""What volunteers copy, so that a laboratory can build a population on its own device."""

LINES_A_PART = 4
"""Each part counts as a document, so that a fit can hold one out from the others."""

STANDARD_TEXT = (
    "We left the quiet village at dawn.",
    "Six jugs of milk froze on the porch.",
    "My brother keeps bees and a goat.",
    "Please pay 478 pounds by 19 March.",
    "Judy fixed the broken garden swing.",
    "The quay was hazy, wet and very cold.",
    "Have you seen Oliver since Friday?",
    "Call me on 305 2264 after lunch.",
    "A dozen black taxis queued in the fog.",
    "I hope they will enjoy the journey.",
    "Nobody knew which road led home.",
    "Thank you again for your kind letter.",
)
"""Every letter and digit occurs, in lines that fit the pad."""
