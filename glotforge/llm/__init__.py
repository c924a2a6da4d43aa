"""Large language models, behind one client."""
