from django.urls import path

from alignui.teams.views import adjudication, assignments, members

app_name = "teams"
urlpatterns = [
    path("my-work/", assignments.my_work, name="my_work"),
    path("corpora/<int:corpus_id>/team/", members.member_list, name="members"),
    path("corpora/<int:corpus_id>/team/role/", members.set_role, name="set_role"),
    path("corpora/<int:corpus_id>/team/<int:user_id>/remove/", members.remove, name="remove"),
    path("corpora/<int:corpus_id>/assignments/", assignments.assignment_list, name="assignments"),
    path("corpora/<int:corpus_id>/assign/", assignments.assign, name="assign"),
    path("corpora/<int:corpus_id>/agreement/", adjudication.corpus_agreement, name="agreement"),
    path("documents/<int:document_id>/team/", assignments.document_page, name="document"),
    path("documents/<int:document_id>/status/", assignments.set_status, name="set_status"),
    path("documents/<int:document_id>/hand-in/", assignments.hand_in, name="hand_in"),
    path("documents/<int:document_id>/team/<int:user_id>/hand-back/", assignments.hand_back, name="hand_back"),
    path("documents/<int:document_id>/team/<int:user_id>/withdraw/", assignments.withdraw, name="withdraw"),
    path("documents/<int:document_id>/differences/", adjudication.differences, name="differences"),
    path("documents/<int:document_id>/differences/agreed/", adjudication.take_agreed, name="take_agreed"),
    path("documents/<int:document_id>/differences/settle/", adjudication.settle, name="settle"),
    path("documents/<int:document_id>/differences/finish/", adjudication.finish, name="finish"),
]
