"""Short explanations of technical terms, shown beside the term itself."""

TERMS = {
    "acceleration": "How quickly the pen gains or loses speed along its path.",
    "altitude": "The angle between the pen and the writing surface; 90° is upright.",
    "azimuth": "The compass direction in which the pen leans.",
    "bounds": (
        "The least and the greatest ratio that the reference data can support. "
        "A ratio beyond them is cut back to them."
    ),
    "cllr": (
        "The cost of the likelihood ratios: 0 is perfect, and 1 is no better than giving no ratio."
    ),
    "consistency": (
        "Each sample is scored against the same writer's others, as if it were questioned. "
        "One far to the left may be another form, a mislabelled file or a simulation."
    ),
    "corresponding points": (
        "Places in two samples that the alignment takes to be the same part of the movement."
    ),
    "det": "Both kinds of error against each other, on scales that spread out small rates.",
    "equal error rate": (
        "The error rate at the threshold where false acceptances and false rejections are "
        "equally common."
    ),
    "feature selection": (
        "Choosing the features that tell writers apart best, from the training samples alone."
    ),
    "gaps": "Moments within a stroke at which the device recorded no points for unusually long.",
    "in-air movement": "The path of the pen just above the surface, which leaves no ink.",
    "ink map": "Which stretches of the questioned writing raised the score, and which lowered it.",
    "jerk": "How quickly acceleration changes. Fluent writing has little; drawing has much.",
    "known writing": "Writing whose author is not in dispute.",
    "likelihood ratio": (
        "How many times likelier the findings are under one proposition than under the other. "
        "It is not the probability that the person wrote it."
    ),
    "map": (
        "Each dot is a writer, and neighbours write alike. The directions have no unit or "
        "meaning, and long distances are not to scale."
    ),
    "misfit": (
        "A known sample unlike the same writer's others. It is held out until you decide, since "
        "one stray sample can make a simulation look genuine."
    ),
    "natural variation": "The range over which one person's own samples differ from each other.",
    "normalised jerk": (
        "Jerk with the stroke's duration and length taken out. Lower is more fluent."
    ),
    "origin": (
        "Request writing is made for the examination, and may be disguised. Collected writing "
        "comes from everyday life."
    ),
    "pauses": "Moments at which the pen rests on the surface within a stroke.",
    "pooling": "Treating several files as one piece of writing by one author.",
    "population": "Other writers, who show how common a way of writing is.",
    "population writer": (
        "Shows how common a way of writing is, and is never named as a candidate."
    ),
    "prescribed text": (
        "A word or character that every writer was asked for. Samples with the same one are "
        "also compared point by point."
    ),
    "pressure": "The device's own levels. They are not a force, and differ between devices.",
    "pressure saturation": (
        "The share of the ink at the device's highest level, where pressing harder cannot show."
    ),
    "questioned": "Writing whose author is in dispute.",
    "roc": (
        "For every threshold, the share of genuine samples accepted against the share of others "
        "wrongly accepted. Nearer the top left is better."
    ),
    "sampling rate": "How many points the device recorded each second.",
    "score": (
        "How alike the questioned and known writing are; higher is more alike. "
        "It orders the writers, and only the likelihood ratio says what it is worth."
    ),
    "session": (
        "One sitting. People vary more between days than within one, so error rates are honest "
        "only when measured across sessions."
    ),
    "sffs": (
        "Floating selection adds the most helpful feature, then drops any that has become a "
        "hindrance, and repeats."
    ),
    "shap": (
        "SHAP values share the score out among its causes. Added to the starting value, they "
        "give the score exactly."
    ),
    "simulation": "Another person's imitation of a writer's signature.",
    "speed": "How fast the tip of the pen moves. It is never measured across a lift.",
    "speed peaks": "Bursts of speed within a stroke. Hesitant writing has many.",
    "stroke": "The ink between setting the pen down and lifting it.",
}


def explain(term: str) -> str:
    return TERMS[term.lower()]
