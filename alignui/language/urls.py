from django.urls import URLPattern

app_name = "language"
urlpatterns: list[URLPattern] = []
