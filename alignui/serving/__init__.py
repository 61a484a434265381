"""Running an installation: the server, its workers, its backups and its error pages."""
