from aligners.learning.model_file import read_model
from alignui.corpora.samples import install_samples
from alignui.runs.jobs.models import Job
from alignui.runs.jobs.running import run_waiting


def test_a_ranker_is_trained_chosen_and_downloaded(api, owner):
    corpus = install_samples(owner)[0]
    corpus.is_sample = False
    corpus.save()
    Job.objects.all().delete()
    url = f"/api/corpora/{corpus.pk}/versions/"
    api.post(url, {})
    run_waiting()
    for number in (1, None):
        api.put(f"{url}active/", {"number": number})
        assert [version["is_active"] for version in api.get(url).data["results"]] == [number == 1]
    assert read_model(api.get(f"{url}ranker/1/").getvalue()).method == "ranker"
