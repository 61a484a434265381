"""Names of persons, places and organisations: found by rules and a classifier, and paired across a link."""
