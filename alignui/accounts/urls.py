from django.urls import path

from alignui.accounts import people_views, views

app_name = "accounts"
urlpatterns = [
    path("sign-in/", views.sign_in, name="sign_in"),
    path("sign-out/", views.sign_out, name="sign_out"),
    path("session/", views.session, name="session"),
    path("welcome/<slug:token>/", views.welcome, name="welcome"),
    path("account/", views.account, name="account"),
    path("people/", people_views.everyone, name="people"),
    path("people/link/", people_views.show_link, name="link"),
    path("people/invitations/<int:invitation_id>/withdraw/", people_views.withdraw, name="withdraw"),
    path("people/<int:user_id>/password/", people_views.reset_password, name="reset_password"),
    path("people/<int:user_id>/administrator/", people_views.set_administrator, name="set_administrator"),
    path("people/<int:user_id>/remove/", people_views.remove, name="remove"),
]
