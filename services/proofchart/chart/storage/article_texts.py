"""The plan or draft of each article."""

from sqlalchemy import bindparam, delete, insert, select

from proofchart.chart.storage.database import Transaction
from proofchart.chart.storage.schema import article_texts

ITS = article_texts.c.chart_key == bindparam("chart_key")
READ = select(article_texts.c.text).where(ITS)
ADD, DROP = insert(article_texts), delete(article_texts).where(ITS)


async def save(tx: Transaction, chart_key: int, text: str) -> None:
    await tx.run(DROP, chart_key=chart_key)
    await tx.run(ADD, chart_key=chart_key, text=text)


async def read(tx: Transaction, chart_key: int) -> str:
    return str(await tx.value(READ, chart_key=chart_key))
