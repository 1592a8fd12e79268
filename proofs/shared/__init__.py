"""Second routes and ways of writing steps that several topics use. No claim is declared here."""
