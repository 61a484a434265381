"""Model-written English and Tamil, with model-labelled word links."""

from itertools import product

SUBJECTS = [("teacher", "ஆசிரியர்"), ("farmer", "விவசாயி"), ("doctor", "மருத்துவர்"), ("king", "அரசர்")]
OBJECTS = [("book", "புத்தகத்தை"), ("letter", "கடிதத்தை"), ("picture", "படத்தை")]
PLACES = [("house", "வீட்டில்"), ("school", "பள்ளியில்"), ("market", "சந்தையில்"), ("garden", "தோட்டத்தில்")]
VERBS = [("saw", "பார்த்தார்"), ("bought", "வாங்கினார்"), ("found", "கண்டார்"), ("sold", "விற்றார்")]

# The teacher saw the book in the house. — ஆசிரியர் வீட்டில் புத்தகத்தை பார்த்தார்.
ENGLISH, TAMIL = zip(
    *[
        (f"The {who[0]} {did[0]} the {what[0]} in the {where[0]}.", f"{who[1]} {where[1]} {what[1]} {did[1]}.")
        for who, what, where, did in product(SUBJECTS, OBJECTS, PLACES, VERBS)
    ],
    strict=True,
)
CONTENT_LINKS = {(1, 0), (2, 3), (4, 2), (7, 1), (8, 4)}
