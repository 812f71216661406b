"""What the tools share that change a project, run its tests and ask winnow."""


class CampaignError(Exception):
    """The campaign cannot go on; the message says why."""
