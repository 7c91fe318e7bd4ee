"""What a test can do on either simulated Discord: simcord's `World` and the stand-in's `Stage`.

Each has `command`, `press`, `public`, `private`, `pass_time` and `restart`, and its messages have
`text`, `buttons` and `is_private`.
"""

from tests.support.games import everything


class Players:
    async def fill(self, member, board, slots=range(1, 17)):
        for slot in slots:
            await self.press(member, board, f"{slot:02}")

    async def play(self, member, command="solitaire", *where, slots=range(1, 17), **options):
        """The result of a game of /solitaire or /daily."""
        board = self.message_of(await self.command(member, command, *where, **options))
        await self.fill(member, board, slots)
        return board

    async def forget(self, member):
        question = self.message_of(await self.command(member, "forget-me"))
        await self.press(member, question, "Delete my data")
        await self.pass_time(5)

    async def stored(self, table=None):
        """One table's rows, or every table's."""
        tables = await self.service.run(everything)
        return tables[table] if table else tables

    def message_of(self, answer):
        return answer
