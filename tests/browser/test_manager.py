from playwright.sync_api import expect

from tests.support.catalogs import charge, ship


def test_a_managers_monday_from_the_overview_to_a_raised_budget_and_back(live, visit):
    live.start_worker()
    run = live.agent.start(charge(), ship(), title="Fulfil order 1042", budget={"steps": 1})
    live.approve(run, "charge")
    page = visit("mia", f"{live.web.url}/")

    def stat(label):
        return page.locator(".stats > div", has_text=label).get_by_role("link")

    expect(stat("Moved, USD")).to_have_text("$84.00")
    expect(page.get_by_text("Keeping up with what is due.")).to_be_visible()
    page.get_by_role("link", name="Stopped on budget 1").click()
    problem = page.get_by_role("article")
    expect(problem).to_contain_text("Fulfil order 1042")
    expect(problem).to_contain_text("$84.00")
    problem.get_by_role("link", name="Resume").click()
    page.get_by_role("dialog").get_by_label("Steps").fill("5")
    page.get_by_role("dialog").locator(".form-actions button").click()
    expect(page.locator("#run-status")).to_have_text("Completed")

    page.get_by_role("link", name="Overview").click()
    expect(stat("Completed")).to_have_text("1")
    page.get_by_text("Show as a table").click()
    expect(page.locator("#endings-table").get_by_role("link")).to_have_text("1")
    page.locator(".columns-chart rect").click()
    expect(page.locator("[data-row]")).to_have_text(["Fulfil order 1042"])
    with page.expect_download() as download:
        page.get_by_role("link", name="Export CSV").click()
    assert '"Fulfil order 1042","completed"' in download.value.path().read_text(encoding="utf-8")

    page.get_by_role("link", name="Where sagas break").click()
    expect(page.get_by_role("row", name="send_email")).to_be_visible()
